package dev.corridor.payment.progress;

import static java.util.Objects.requireNonNullElse;

import dev.corridor.payment.operator.Change;
import dev.corridor.payment.operator.PendingAction;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a payment remembers of its own history.
 *
 * @param corrections each corrected field, from what the sender wrote to what it is now
 * @param events how many events its trail holds
 * @param outcomes how many outcomes senders have been told
 * @param holds null, like {@code moves}, for most payments, whose rows are the shorter for it
 * @param alteration how its row was changed outside the hub; it is then never sent
 * @param traceparent its sender's, where tracing is on
 */
public record Progress(
        Instant receivedAt,
        Attempts attempts,
        @Nullable Failure failure,
        @Nullable Investigation watch,
        Evidence evidence,
        @Nullable PendingAction intent,
        List<Change> corrections,
        int events,
        int outcomes,
        @Nullable Delay delay,
        @Nullable Holds holds,
        @Nullable Moves moves,
        @Nullable String alteration,
        @Nullable String traceparent) {

    public Progress {
        // Most rows leave it out.
        evidence = requireNonNullElse(evidence, Evidence.NONE);
    }

    public static Progress from(Instant receivedAt, @Nullable String traceparent) {
        return new Progress(
                receivedAt,
                Attempts.NONE,
                null,
                null,
                Evidence.NONE,
                null,
                List.of(),
                0,
                0,
                null,
                null,
                null,
                null,
                traceparent);
    }

    /** For a row that cannot be believed. It has had no more outcomes than events, so senders take its next for the latest. */
    public static Progress unknownAfter(int events, Instant receivedAt) {
        return new Progress(
                receivedAt,
                Attempts.NONE,
                null,
                null,
                Evidence.NONE,
                null,
                List.of(),
                events,
                events,
                null,
                null,
                null,
                null,
                null);
    }
}
