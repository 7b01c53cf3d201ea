package dev.corridor.payment;

import java.time.Instant;

/**
 * One send. It keeps its own correspondent and window, so that no later change alters whom to ask about it, or when.
 *
 * @param notAfter the end of its in-flight window
 */
public record Attempt(int number, String correspondent, Instant startedAt, Instant notAfter) {}
