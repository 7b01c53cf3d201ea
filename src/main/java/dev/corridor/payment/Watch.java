package dev.corridor.payment;

import java.time.Instant;

/**
 * The wait for news of an UNKNOWN or ACCEPTED payment.
 *
 * @param slowdowns how often the interval between questions has doubled
 * @param escalated whether a person has been called
 */
public record Watch(Instant since, int slowdowns, boolean escalated) {}
