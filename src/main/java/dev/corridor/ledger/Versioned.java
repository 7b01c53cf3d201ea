package dev.corridor.ledger;

import dev.corridor.payment.Payment;

/** A payment, and the version of the row that holds it. */
record Versioned(Payment payment, int version) {}
