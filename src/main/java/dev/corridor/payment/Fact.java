package dev.corridor.payment;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something that happened to a payment. Any fact may arrive late, twice or out of order. */
public sealed interface Fact {

    /** Its lane has room to send it. The function gives an attempt's bytes. */
    record TurnToSend(Function<Attempt, Payload> message) implements Fact {}

    /** An attempt ended. */
    record Answered(Attempt attempt, Answer answer, Verdict verdict) implements Fact {}

    /**
     * An attempt's permit was voided unused, so nothing left.
     *
     * @param before the payment's attempts without it
     */
    record NotSent(Attempt attempt, Attempts before, String why) implements Fact {}

    /** A step before the send, such as a screening, forbids it. */
    record Blocked(NotSent notSent) implements Fact {}

    /** Its lane has room to ask about it. */
    record TurnToAsk() implements Fact {}

    /** The bank was asked. */
    record Asked(Findings findings) implements Fact {}

    /** The bank pushed a status. */
    record Reported(Status status, String actor, Payload message, Weight weight) implements Fact {
        /** How far anything but "paid" or "held" is believed. */
        public enum Weight {
            FULL,
            GOOD_NEWS_OR_ASK,
            GOOD_NEWS_ONLY
        }
    }

    /** The bank sent money back. */
    record Returned(Return money, String actor, Payload message) implements Fact {}

    /** The bank pushed a debit. */
    record Debited(Debit debit, String actor, Payload message) implements Fact {}

    /** A booked debit that settles nothing, having no amount or being reversed. It still shows that the bank had the payment. */
    record Traced(String detail, String actor, Payload message) implements Fact {}

    /** The bank has taken back a debit. */
    record Reversed(String actor, Payload message) implements Fact {}

    /** An approved decision has come to it. */
    record Ordered(Order order) implements Fact {}

    /** A decision has been cancelled. */
    record Recalled(UUID decision, String actor) implements Fact {}

    /** It has just been admitted from a dead letter, whose message was perhaps corrected on the way. */
    record Readmitted(Order order, UUID deadLetter, Payload message, List<Change> changes) implements Fact {}

    /** @param reason a word for the sender */
    record CancelRequested(
            String actor, String note, @Nullable String reason) implements Fact {}

    /** An alarm rang: a record on a retry tier, or the sweep. It claims nothing; the payment knows what is due. */
    record Woken() implements Fact {}

    /**
     * The ledger may have forgotten what was done with the payment.
     *
     * @param since when the forgotten time began, or earlier
     * @param last the latest outcome that the hub is known to have published in about that time
     */
    record Restored(Instant since, @Nullable Told last) implements Fact {
        public record Told(
                int sequence, State state, @Nullable String reason, String correspondent) {}

        /** Empty where the payment knows of that outcome. */
        public Optional<Told> newsTo(Payment payment) {
            return Optional.ofNullable(last)
                    .filter(told -> told.sequence() > payment.progress().outcomes());
        }
    }
}
