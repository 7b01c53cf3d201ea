package dev.corridor.payment;

/** Something that happened to a payment. Any fact may arrive late, twice or out of order. */
public sealed interface Fact {

    /** Its lane has room to send it. */
    record TurnToSend(Payload document) implements Fact {}

    /** An attempt ended. */
    record Answered(Attempt attempt, Answer answer, Verdict verdict) implements Fact {}

    /**
     * An attempt's permit was voided unused, so nothing left.
     *
     * @param before the payment's attempts without it
     */
    record NotSent(Attempt attempt, Attempts before, String why) implements Fact {}

    /** Its lane has room to ask about it. */
    record TurnToAsk() implements Fact {}

    /** The bank was asked. */
    record Asked(Findings findings) implements Fact {}

    /** The bank pushed a status. */
    record Reported(Status status, String actor, Payload message) implements Fact {}

    /** The bank pushed a debit. */
    record Debited(Debit debit, String actor, Payload message) implements Fact {}

    /** An alarm rang: a record on a retry tier, or the sweep. It claims nothing; the payment knows what is due. */
    record Woken() implements Fact {}
}
