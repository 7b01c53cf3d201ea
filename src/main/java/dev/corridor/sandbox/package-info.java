/** A correspondent that keeps its own book and misbehaves on request. It shares no rule with the hub that it judges. */
package dev.corridor.sandbox;
