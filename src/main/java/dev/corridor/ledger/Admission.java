package dev.corridor.ledger;

/** What the ledger made of a submission. */
public enum Admission {
    NEW,
    DUPLICATE,
    KEY_TAKEN,
    UETR_TAKEN
}
