/** Wiring only. A bean's name is what the YAML routes call it, and so is fixed. */
package dev.corridor.hub;
