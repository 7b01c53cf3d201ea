package dev.corridor.payment;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a payment remembers of its own history.
 *
 * @param corrections each corrected field, from what the sender wrote to what it is now
 * @param events how many events its trail holds
 * @param outcomes how many outcomes senders have been told
 */
public record Progress(
        Instant receivedAt,
        Attempts attempts,
        @Nullable Failure failure,
        @Nullable Watch watch,
        Evidence evidence,
        @Nullable Intent intent,
        List<Change> corrections,
        int events,
        int outcomes) {

    static Progress from(Instant receivedAt) {
        return new Progress(receivedAt, Attempts.NONE, null, null, Evidence.NONE, null, List.of(), 0, 0);
    }
}
