/** The commands, and the demo. */
package dev.corridor.cli;
