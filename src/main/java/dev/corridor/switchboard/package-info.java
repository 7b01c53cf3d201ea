/** Calls between routes, which wait for a route that is stopped or being swapped. */
package dev.corridor.switchboard;
