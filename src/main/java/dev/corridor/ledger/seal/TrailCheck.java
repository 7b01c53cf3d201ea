package dev.corridor.ledger.seal;

import dev.corridor.ledger.sql.EventRow;
import dev.corridor.payment.progress.Payment;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Follows one payment's events along their links. Those from before the key was set have none, and come first. */
public final class TrailCheck {

    private final PaymentSeal seal;
    private final int sealedEvents;
    private final AuditKeys keys;
    private int events;
    private long link;
    private @Nullable String fault;

    TrailCheck(PaymentSeal seal, int sealedEvents, AuditKeys keys) {

        this.seal = seal;
        this.sealedEvents = sealedEvents;
        this.keys = keys;
    }

    /** Whether the stored trail is the one that the seal covers. */
    public static boolean holds(JdbcClient jdbc, Payment payment, PaymentSeal seal, AuditKeys keys) {
        TrailCheck trail = new TrailCheck(seal, payment.progress().events(), keys);
        jdbc.sql(EventRow.SELECT + " where uetr = ? order by sequence")
                .param(payment.uetr().value())
                .query(row -> {
                    trail.add(EventRow.in(row), row.getLong("link"));
                });
        return trail.fault().isEmpty();
    }

    /** @param storedLink 0 for none */
    void add(EventRow event, long storedLink) {
        events++;
        if (fault == null && event.sequence() != events) {
            fault = "its event " + events + " was deleted";
        } else if (fault == null
                && (storedLink != 0 || link != 0)
                && !keys.acceptsLink(storedLink, PaymentSeal.digestOf(event, link))) {
            fault = "its event " + events + " was changed or added";
        }
        link = storedLink;
    }

    Optional<String> fault() {
        if (fault != null) {
            return Optional.of(fault);
        }
        if (events != sealedEvents) {
            return Optional.of(
                    events < sealedEvents
                            ? "its trail was cut short: it had " + sealedEvents + " events"
                            : "its row was set back to an earlier state");
        }
        return link == seal.lastLink() ? Optional.empty() : Optional.of("its trail is not the one that was sealed");
    }
}
