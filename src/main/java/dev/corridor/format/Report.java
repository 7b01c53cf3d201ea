package dev.corridor.format;

import dev.corridor.payment.Debit;
import dev.corridor.payment.Status;
import java.util.List;

/** What a bank pushes to the hub. */
public sealed interface Report {
    record OfStatus(Status status) implements Report {}

    record OfDebits(List<Debit> debits) implements Report {}
}
