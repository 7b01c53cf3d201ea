package dev.corridor.ledger;

import dev.corridor.payment.Failure;
import dev.corridor.payment.Tier;
import java.time.Instant;

/** An alarm to be set on a retry tier. */
public record Reminder(Tier tier, Instant dueAt, int attempts, Failure failure) {}
