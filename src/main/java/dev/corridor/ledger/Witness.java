package dev.corridor.ledger;

import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Fact;
import dev.corridor.payment.Payment;
import dev.corridor.payment.Transition;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Hears of what has been committed, on the ledger's own thread. It must not block or throw. */
public interface Witness {
    /** @param fact null for the payment's admission, as is {@code before} */
    record Seen(@Nullable Payment before, @Nullable Fact fact, Transition transition, Instant at) {}

    void changed(Seen seen);

    void refused(DeadLetterKind kind);
}
