package dev.corridor.payment;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A payment's sends so far.
 *
 * @param round the run of attempts that the limits count
 * @param answered whether the latest attempt's own answer has been weighed
 * @param earlierInDoubt whether an attempt before the latest may have been paid, or may yet be
 * @param presumed whether the latest stands for any sends that a restored ledger has forgotten
 */
public record Attempts(
        @Nullable Attempt latest, @Nullable Round round, boolean answered, boolean earlierInDoubt, boolean presumed) {

    static final Attempts NONE = new Attempts(null, null, false, false, false);

    /** @param confirmations how many of its attempts retried a permanent failure */
    public record Round(Instant startedAt, int attempts, int confirmations) {}

    public int count() {
        return latest == null ? 0 : latest.number();
    }

    Attempts begin(Attempt attempt, @Nullable Failure after) {
        Round before = requireNonNullElse(round, new Round(attempt.startedAt(), 0, 0));
        int confirming = after != null && after.outcome() == Outcome.PERMANENT ? 1 : 0;
        Round now = new Round(before.startedAt(), before.attempts() + 1, before.confirmations() + confirming);
        return new Attempts(attempt, now, false, earlierInDoubt, false);
    }

    Attempts afresh() {
        return new Attempts(latest, null, true, false, presumed);
    }

    Attempts withAnswer() {
        return new Attempts(latest, round, true, earlierInDoubt, presumed);
    }

    Attempts withEarlierInDoubt() {
        return new Attempts(latest, round, answered, true, presumed);
    }

    Attempts withoutDoubt() {
        return new Attempts(latest, round, answered, false, presumed);
    }

    /** Uses up none of the retry limit. */
    Attempts presuming(Attempt attempt) {
        return new Attempts(attempt, round, false, earlierInDoubt, true);
    }
}
