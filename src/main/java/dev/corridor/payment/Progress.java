package dev.corridor.payment;

import org.jspecify.annotations.Nullable;

/**
 * What a payment remembers of its own history.
 *
 * @param events how many events its trail holds
 * @param outcomes how many outcomes senders have been told
 */
public record Progress(
        Attempts attempts,
        @Nullable Failure failure,
        @Nullable Watch watch,
        Evidence evidence,
        int events,
        int outcomes) {

    static final Progress NONE = new Progress(Attempts.NONE, null, null, Evidence.NONE, 0, 0);
}
