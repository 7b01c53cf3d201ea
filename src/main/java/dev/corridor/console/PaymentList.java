package dev.corridor.console;

import dev.corridor.ledger.Page;
import dev.corridor.ledger.Payments;

public record PaymentList(Asked query, Page<Payments.Entry> entries) {}
