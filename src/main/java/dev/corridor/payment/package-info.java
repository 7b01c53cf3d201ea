/** What a payment is, and the rules of its life. Pure: no I/O, no framework, no clock. Start at {@link Lifecycle}. */
package dev.corridor.payment;
