package dev.corridor.intake;

import static java.util.Objects.requireNonNull;

import dev.corridor.ledger.Ledger;
import dev.corridor.ledger.LedgerUnavailable;
import dev.corridor.payment.Excerpt;
import dev.corridor.payment.Refusal;
import java.util.concurrent.RejectedExecutionException;
import org.apache.camel.Exchange;
import org.apache.camel.component.direct.DirectConsumerNotAvailableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The far end of the dead letter channel: keeps a queued message that did not become a payment. */
public final class Refusals {
    private static final Logger LOG = LoggerFactory.getLogger(Refusals.class);

    private static final String CAUSE = "corridorRefusedFor";

    private final Ledger ledger;

    public Refusals(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Keeps the message as it came in, whatever the route has since made of the body. */
    public void keep(Exchange exchange) {
        // If this step is redelivered, Camel gives it its own last failure in place of the message's.
        exchange.getProperties().putIfAbsent(CAUSE, exchange.getProperty(Exchange.EXCEPTION_CAUGHT));
        Throwable cause = requireNonNull(exchange.getProperty(CAUSE, Throwable.class));
        if (isNoFaultOfTheMessage(cause)) {
            // Not chained, or an outage among its causes would have this step redelivered for ever.
            throw new IllegalStateException("The message stays with its broker: " + cause);
        }
        Arrival arrival = Arrival.of(exchange);
        if (arrival.isKept()) {
            // A dead letter would tell the desk that it is not a payment, and it is one.
            LOG.warn(
                    "A step failed after {} was stored: {}",
                    arrival,
                    cause.getClass().getName());
            return;
        }
        Refusal refusal = cause instanceof Refusal known
                ? known
                : Refusal.malformed("The route could not read the message: " + Excerpt.of(cause.toString(), 300));
        keep(arrival, refusal);
    }

    void keep(Arrival arrival, Refusal refusal) {
        arrival.store(
                ledger,
                () -> ledger.refuse(arrival.original(), refusal.of(arrival.claim(refusal.claim())))
                        .thenApply(id -> {
                            LOG.warn(
                                    "Dead letter {} ({}) from {}",
                                    id,
                                    refusal.kind(),
                                    arrival.original().origin().actor());
                            return true;
                        }));
    }

    private static boolean isNoFaultOfTheMessage(Throwable cause) {
        return LedgerUnavailable.isOutage(cause)
                || cause instanceof RejectedExecutionException
                || cause instanceof DirectConsumerNotAvailableException
                || cause instanceof InterruptedException;
    }
}
