/** How the hub is watched: its log of changes, its metrics, and the alerts about standing conditions. */
package dev.corridor.monitor;
