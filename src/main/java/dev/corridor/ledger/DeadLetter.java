package dev.corridor.ledger;

import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Uetr;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something that needs a person.
 *
 * @param original its body is cut to the length that the reader asked for
 * @param messageBytes the whole body's length
 * @param correspondent null where the message never became a payment
 */
public record DeadLetter(
        UUID id,
        DeadLetterKind kind,
        Standing status,
        @Nullable Uetr uetr,
        @Nullable String correspondent,
        String reason,
        String error,
        int attempts,
        Instant firstFailedAt,
        Instant failedAt,
        @Nullable Instant closedAt,
        Original original,
        int messageBytes) {

    public enum Standing {
        OPEN,
        CLOSED
    }

    public boolean isCut() {
        return original.body().size() < messageBytes;
    }
}
