package dev.corridor.payment;

import static java.util.Objects.requireNonNull;

/** A payment as the ledger holds it. Only {@link Lifecycle} makes a changed one. */
public record Payment(Terms terms, String correspondent, State state, Agenda agenda, Progress progress) {

    public Uetr uetr() {
        return terms.uetr();
    }

    public int attemptCount() {
        return progress.attempts().count();
    }

    /** For a payment that has been sent. */
    public Attempt latestAttempt() {
        return requireNonNull(progress.attempts().latest());
    }
}
