/** The way to a correspondent: its lanes, its connection, and what is made of its answer. */
package dev.corridor.delivery;
