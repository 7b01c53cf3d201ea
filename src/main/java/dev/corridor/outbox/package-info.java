/** What leaves the hub for anyone but a correspondent: outcomes, reminders, dead letters and alerts. */
package dev.corridor.outbox;
