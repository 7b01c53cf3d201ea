/** What the people who run a hub decide: its configuration and its users. */
package dev.corridor.control;
