/** The ways in. Every payment and report, however it came, is read and stored here before it is acknowledged. */
package dev.corridor.intake;
