package dev.corridor.ledger;

import dev.corridor.payment.Correction;
import org.jspecify.annotations.Nullable;

/** One item of a decision, worked out and ready for the ledger. */
public record Deed(Decision decision, Decision.Item item, DeadLetter letter, What what) {

    public sealed interface What {}

    /** An action on the payment that the dead letter is about. */
    public record OnPayment(@Nullable Correction correction) implements What {}

    /** A second chance for a message that never became a payment. */
    public record Admit(Submission submission) implements What {}

    /** The end of such a message. */
    public record Drop() implements What {}

    public record Refuse(String reason) implements What {}
}
