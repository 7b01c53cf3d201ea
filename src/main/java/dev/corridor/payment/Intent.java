package dev.corridor.payment;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an operator wants, while the bank is asked whether it has an objection. Exactly one of the two is set.
 *
 * @param since only a question put after this counts
 */
public record Intent(@Nullable Order order, Fact.@Nullable CancelRequested cancellation, Instant since) {}
