package dev.corridor.ledger.commit;

import static java.util.Objects.requireNonNull;

import dev.corridor.ledger.Submission;
import dev.corridor.ledger.seal.PaymentSeal;
import dev.corridor.ledger.sql.BulkStatement;
import dev.corridor.ledger.sql.EventRow;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.ledger.sql.PaymentRow;
import dev.corridor.payment.model.Party;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.Payment;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The statements that store payments and their trails. */
final class PaymentWriter {
    /** @param plainDocument empty where {@code packed} alone holds it */
    record NewInstruction(
            Submission submission,
            PaymentSeal.StoredMessage message,
            Payload plainDocument,
            @Nullable PackedInstruction packed) {}

    /** @param version the one that it gets */
    record SealedRow(PaymentRow row, int version, @Nullable Payload seal) {}

    record LinkedEvent(EventRow row, @Nullable Long link) {}

    private final JdbcClient jdbc;

    PaymentWriter(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void insert(Map<Uetr, NewInstruction> instructions, List<SealedRow> payments) {
        if (instructions.isEmpty()) {
            return;
        }
        insertInstructions(instructions.values());
        new BulkStatement<>(instructions.values().stream()
                        .map(NewInstruction::submission)
                        .filter(it -> it.fingerprint() != null)
                        .toList())
                .bytes(Submission::fingerprint)
                .column(it -> it.instruction().key())
                .run(jdbc, "insert into source_records (fingerprint, key) select * from unnest(?, ?)");
        changingColumns(payments)
                .column(it -> it.row().key())
                .column(it -> it.row().amount())
                .column(it -> it.row().currency())
                .column(it -> it.row().metadata())
                .column(it -> requireNonNull(instructions.get(it.row().uetr()))
                        .submission()
                        .original()
                        .origin()
                        .sourceName())
                .run(jdbc, """
                        with added as (
                            insert into payments (uetr, correspondent, state, step, due_at, deadline, progress, send_by, timing, seal,
                                                  key, amount, currency, metadata, source, version)
                            select *, 1 from unnest(?::uuid[], ?, ?, ?, ?::timestamptz[], ?::timestamptz[], ?, ?::timestamptz[], ?, ?,
                                                    ?, ?::numeric[], ?, ?, ?)
                            returning position)
                        insert into search_queue (first, last) select min(position), max(position) from added""");
    }

    private void insertInstructions(Collection<NewInstruction> instructions) {
        try (var packer = new PackedInstruction.Packer()) {
            new BulkStatement<>(instructions)
                    .column(it -> it.submission().instruction().uetr())
                    .column(it -> it.message().key())
                    .bytes(it -> it.message().meaning())
                    .bytes(NewInstruction::plainDocument)
                    .column(it -> it.submission().instruction().reference())
                    .column(it -> agentOf(it.submission().instruction().creditor()))
                    .bytes(it -> it.packed() == null ? it.message().original() : Payload.EMPTY)
                    .column(it -> it.message().headers())
                    .column(it -> it.message().origin())
                    .bytes(it -> it.packed() == null
                            ? null
                            : packer.pack(it.submission().instruction().uetr(), it.packed()))
                    .run(jdbc, """
                        insert into instructions (uetr, key, meaning, document, reference, creditor_agent, original, headers, origin, packed)
                        select * from unnest(?::uuid[], ?, ?, ?, ?, ?, ?, ?, ?, ?)""");
        }
    }

    void update(List<SealedRow> payments) {
        // The order in which a select locks them: rows that permits remember are locked only here.
        int updated = changingColumns(payments.stream()
                        .sorted(Comparator.comparing(it -> it.row().uetr()))
                        .toList())
                .column(SealedRow::version)
                .run(jdbc, """
                        update payments p
                        set correspondent = n.correspondent, state = n.state, step = n.step, due_at = n.due_at, deadline = n.deadline,
                            progress = n.progress, send_by = n.send_by, timing = n.timing, seal = n.seal, version = n.version
                        from unnest(?::uuid[], ?, ?, ?, ?::timestamptz[], ?::timestamptz[], ?, ?::timestamptz[], ?, ?, ?::integer[])
                            n (uetr, correspondent, state, step, due_at, deadline, progress, send_by, timing, seal, version)
                        where p.uetr = n.uetr and p.version = n.version - 1""");
        if (updated != payments.size()) {
            throw new OptimisticLockingFailureException("A payment changed while it was being decided");
        }
    }

    void queueForSearch(List<Payment> payments) {
        new BulkStatement<>(payments)
                .column(Payment::uetr)
                .run(
                        jdbc,
                        "insert into search_queue (first, last) select position, position from payments where uetr = any(?::uuid[])");
    }

    /** @param packedDocuments a payload that equals its payment's is left out */
    void append(List<LinkedEvent> events, Map<Uetr, Payload> packedDocuments) {
        new BulkStatement<>(events)
                .column(it -> it.row().uetr())
                .column(it -> it.row().sequence())
                .column(it -> it.row().at())
                .column(it -> it.row().type())
                .column(it -> it.row().state())
                .column(it -> it.row().actor())
                .column(it -> it.row().detail())
                .bytes(it ->
                        it.row().payload().equals(packedDocuments.get(it.row().uetr()))
                                ? null
                                : it.row().payload())
                .column(LinkedEvent::link)
                .run(jdbc, """
                        insert into events (uetr, sequence, at, type, state, actor, detail, payload, link)
                        select * from unnest(?::uuid[], ?::integer[], ?::timestamptz[], ?, ?, ?, ?, ?, ?::bigint[])""");
    }

    private static BulkStatement<SealedRow> changingColumns(List<SealedRow> payments) {
        return new BulkStatement<>(payments)
                .column(it -> it.row().uetr())
                .column(it -> it.row().correspondent())
                .column(it -> it.row().state())
                .column(it -> it.row().step())
                .column(it -> it.row().dueAt())
                .column(it -> it.row().deadline())
                .column(it -> it.row().progress())
                .column(it -> it.row().sendBy())
                .column(it -> it.row().timing())
                .bytes(SealedRow::seal);
    }

    private static @Nullable String agentOf(Party party) {
        return party.agent() == null ? null : party.agent().canonical();
    }
}
