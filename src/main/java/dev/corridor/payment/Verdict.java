package dev.corridor.payment;

/**
 * An answer's class, under one correspondent's rules.
 *
 * @param reason the word that a failure rule would match
 */
public record Verdict(Outcome outcome, String reason, String error, FailureRule rule) {}
