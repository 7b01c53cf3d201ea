package dev.corridor.intake;

import dev.corridor.format.BankJson;
import dev.corridor.format.Report;
import dev.corridor.ledger.Ledger;
import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Debit;
import dev.corridor.payment.Fact;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Refusal;
import dev.corridor.payment.Uetr;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;

/** Puts what a bank pushes before the payment that it is about. */
public final class Reports {
    private final Ledger ledger;

    public Reports(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Lets a whole poll share one commit, in the order in which it came. */
    public void storeAhead(List<Arrival> arrivals) {
        arrivals.forEach(arrival -> arrival.storeAhead(() -> record(arrival)));
    }

    /**
     * A report about no known payment is kept as an UNMATCHED dead letter.
     *
     * @throws Refusal for bad input
     */
    public void store(Exchange exchange) throws InvalidPayloadException {
        Arrival arrival = Arrival.read(exchange);
        arrival.isReport = true;
        arrival.store(ledger, () -> record(arrival));
    }

    private CompletableFuture<Boolean> record(Arrival arrival) {
        Report report = BankJson.readReport(arrival.text());
        String actor = arrival.original().origin().actor();
        if (report instanceof Report.OfStatus it) {
            return record(arrival, it.status().uetr(), new Fact.Reported(it.status(), actor, arrival.text()));
        }
        List<Debit> debits = ((Report.OfDebits) report).debits();
        CompletableFuture<?>[] commits = debits.stream()
                .map(debit -> {
                    // One payment's trail does not show other payments' entries.
                    Payload shown = debits.size() == 1 ? arrival.text() : Payload.EMPTY;
                    return record(arrival, debit.uetr(), new Fact.Debited(debit, actor, shown));
                })
                .toArray(CompletableFuture<?>[]::new);
        return CompletableFuture.allOf(commits).thenApply(done -> true);
    }

    private CompletableFuture<Boolean> record(Arrival arrival, Uetr uetr, Fact fact) {
        return ledger.record(uetr, fact).thenCompose(payment -> {
            if (payment.isPresent()) {
                return CompletableFuture.completedFuture(true);
            }
            Refusal unmatched = new Refusal(
                    DeadLetterKind.UNMATCHED, "No payment has the UETR " + uetr, new Refusal.Claim(true, uetr, null));
            return ledger.refuse(arrival.original(), unmatched).thenApply(id -> true);
        });
    }
}
