/** Watching and steering the running hub: Hawtio, JMX and health. */
package dev.corridor.manage;
