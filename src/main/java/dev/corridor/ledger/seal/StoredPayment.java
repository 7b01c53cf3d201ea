package dev.corridor.ledger.seal;

import static java.util.Objects.requireNonNull;

import dev.corridor.ledger.commit.UnitOfWork;
import dev.corridor.ledger.sql.EventRow;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.ledger.sql.PaymentRow;
import dev.corridor.ledger.sql.ProgressColumn;
import dev.corridor.ledger.sql.RowMappers;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.Progress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * All that a payment's seal covers, as the ledger or an archive holds it.
 *
 * @param document null, like {@code message}, where its instruction was deleted
 */
public record StoredPayment(
        PaymentRow payment,
        long position,
        int version,
        @Nullable Payload seal,
        @Nullable Payload document,
        PaymentSeal.@Nullable StoredMessage message,
        List<LinkedEvent> events) {

    static final String SELECT =
            "select p.*, i.key as instruction_key, i.meaning, i.document, i.original, i.packed, i.headers, i.origin from payments p left join instructions i on i.uetr = p.uetr";

    /** @param link 0 for none */
    public record LinkedEvent(EventRow event, long link) {}

    /** Within a transaction that sees one snapshot. */
    public static List<StoredPayment> read(JdbcClient jdbc, String rest, Object... values) {
        jdbc.sql(UnitOfWork.SETTINGS).query(row -> {});
        Map<Uetr, StoredPayment> found = new LinkedHashMap<>();
        jdbc.sql(SELECT + " " + rest).params(values).query(row -> {
            byte[] seal = row.getBytes("seal");
            boolean deleted = row.getBytes("document") == null;
            found.put(
                    RowMappers.uetr(row),
                    new StoredPayment(
                            PaymentRow.in(row),
                            row.getLong("position"),
                            row.getInt("version"),
                            seal == null ? null : Payload.of(seal),
                            deleted ? null : PackedInstruction.documentIn(row),
                            deleted ? null : PaymentSeal.StoredMessage.in(row),
                            new ArrayList<>()));
        });
        jdbc.sql(EventRow.SELECT + " where uetr = any(?) order by uetr, sequence")
                .param(RowMappers.array(found.keySet()))
                .query(row -> {
                    requireNonNull(found.get(RowMappers.uetr(row)))
                            .events
                            .add(new LinkedEvent(EventRow.in(row), row.getLong("link")));
                });
        return List.copyOf(found.values());
    }

    /** One that was paid before the key was set has no seal. */
    public boolean isUnsealed() {
        return seal == null && Set.of("SETTLED", "RETURNED").contains(payment.state());
    }

    public TrailEnd end() {
        return new TrailEnd(payment.uetr(), events.size(), events.isEmpty() ? 0 : events.get(events.size() - 1).link);
    }

    /** What was changed outside the hub. */
    public Optional<String> alteration(AuditKeys keys) {
        PaymentSeal sealed = PaymentSeal.verified(payment, seal == null ? null : seal.bytes(), keys)
                .orElse(null);
        if (sealed == null) {
            return Optional.of(seal == null ? "its row has no seal" : "its row does not match its seal");
        }
        Progress progress = ProgressColumn.read(payment.progress());
        if (progress.alteration() != null) {
            return Optional.of("the hub has found that " + progress.alteration());
        }
        if (message == null) {
            return Optional.of("its content was deleted");
        }
        if (!sealed.covers(document)) {
            return Optional.of("its content is not what was admitted");
        }
        if (!sealed.message().equals(message.digest())) {
            return Optional.of("its key or its original message was changed");
        }
        TrailCheck trail = new TrailCheck(sealed, progress.events(), keys);
        events.forEach(it -> trail.add(it.event, it.link));
        return trail.fault();
    }
}
