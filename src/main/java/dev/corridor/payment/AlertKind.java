package dev.corridor.payment;

/** What the desk is told of. */
public enum AlertKind {
    PAYMENT_FAILED,
    PAYMENT_UNRESOLVED,
    PAYMENT_CONTRADICTED,
    DEAD_LETTER_VOLUME,
    OLDEST_RECORD,
    CORRESPONDENT_DOWN,
    CORRESPONDENT_UP
}
