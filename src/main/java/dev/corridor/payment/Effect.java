package dev.corridor.payment;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that must follow from a change. It is stored in the same commit as the change. */
public sealed interface Effect {

    /** Tell the sender. */
    record Announce(int sequence, State state, @Nullable String reason, List<Change> corrections, List<Return> returns)
            implements Effect {}

    /** Set an alarm on a retry tier. */
    record Remind(Tier tier, Instant dueAt, Failure failure) implements Effect {}

    record OpenDeadLetter(DeadLetterKind kind, String reason, String error) implements Effect {}

    record CloseDeadLetter(DeadLetterKind kind) implements Effect {}

    record RaiseAlert(AlertKind kind, String summary) implements Effect {}

    /** @param refusal null where the order was carried out */
    record Resolve(Order order, @Nullable String refusal) implements Effect {}

    /** Keep this as what is sent from now on. */
    record Correct(Correction correction) implements Effect {}
}
