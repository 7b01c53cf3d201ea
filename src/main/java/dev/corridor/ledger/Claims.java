package dev.corridor.ledger;

import static java.util.Objects.requireNonNull;

import dev.corridor.payment.Agenda;
import dev.corridor.payment.Attempt;
import dev.corridor.payment.Fact;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Payment;
import dev.corridor.payment.Uetr;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Takes work that is due, within one batch. Rows that another node has locked are left to it. */
final class Claims {
    private static final int MAX_WOKEN_PER_SWEEP = 500;
    /** How late a retry tier may be before the sweep does its work. */
    private static final Duration TIER_GRACE = Duration.ofSeconds(3);

    private static final String DUE =
            "select * from payments where correspondent = ? and step = ? and due_at <= ? order by due_at limit ? for update skip locked";

    private final Batch batch;

    Claims(Batch batch) {
        this.batch = batch;
    }

    List<Permit> toSend(
            String correspondent, int room, Agenda.Step first, BiFunction<Payload, Attempt, Payload> composer) {
        if (isPaused(correspondent)) {
            return List.of();
        }
        Agenda.Step second = first == Agenda.Step.SEND ? Agenda.Step.RESEND : Agenda.Step.SEND;
        List<Payment> favoured = due(correspondent, first, batch.now(), room);
        int share = Math.min(favoured.size(), (room + 1) / 2);
        List<Payment> others = due(correspondent, second, batch.now(), room - share);
        List<Payment> chosen = new ArrayList<>(favoured.subList(0, Math.min(favoured.size(), room - others.size())));
        chosen.addAll(others);
        if (chosen.size() == room) {
            batch.changes().ring(new Bells.Lane(correspondent, Agenda.Step.SEND));
        }

        Map<Uetr, Payload> documents = documentsOf(chosen);
        List<Permit> permits = new ArrayList<>();
        for (Payment before : chosen) {
            Payload document = requireNonNull(documents.get(before.uetr()));
            Map<Attempt, Payload> message = new HashMap<>();
            Payment after = batch.apply(
                    before,
                    new Fact.TurnToSend(
                            attempt -> message.computeIfAbsent(attempt, it -> composer.apply(document, it))));
            if (after.attemptCount() > before.attemptCount()) {
                permits.add(new Permit(
                        before,
                        batch.changes().asWritten(after),
                        requireNonNull(message.get(after.latestAttempt())),
                        batch.policyOf(after),
                        batch.nowNanos()));
            }
        }
        return permits;
    }

    List<Inquiry> toAsk(String correspondent, int room) {
        List<Payment> due = due(correspondent, Agenda.Step.ASK, batch.now(), room);
        if (due.size() == room) {
            batch.changes().ring(new Bells.Lane(correspondent, Agenda.Step.ASK));
        }
        List<Inquiry> inquiries = new ArrayList<>();
        for (Payment before : due) {
            Payment after = batch.apply(before, new Fact.TurnToAsk());
            if (!after.equals(before)) {
                inquiries.add(new Inquiry(after.uetr(), after.latestAttempt(), batch.policyOf(after), batch.now()));
            }
        }
        return inquiries;
    }

    boolean sweep(Set<String> correspondents) {
        Map<Uetr, Payment> overdue = new LinkedHashMap<>();
        batch.jdbc
                .sql("select * from payments where deadline < ? order by deadline limit ? for update skip locked")
                .params(utc(batch.now()), MAX_WOKEN_PER_SWEEP)
                .query((row, n) -> batch.hold(row))
                .list()
                .forEach(payment -> overdue.put(payment.uetr(), payment));
        for (String correspondent : correspondents) {
            due(correspondent, Agenda.Step.WAIT, batch.now().minus(TIER_GRACE), MAX_WOKEN_PER_SWEEP)
                    .forEach(payment -> overdue.put(payment.uetr(), payment));
        }
        overdue.values().forEach(payment -> batch.apply(payment, new Fact.Woken()));
        ringForWaitingWork(correspondents);
        return overdue.size() >= MAX_WOKEN_PER_SWEEP;
    }

    /** Bells ring only on the node that made the work, and only if it lives; this finds the rest. */
    private void ringForWaitingWork(Set<String> correspondents) {
        batch.jdbc
                .sql("""
                        select lane, work from unnest(?) lane, unnest(array['SEND', 'RESEND', 'ASK']) work
                        where exists (select from payments where correspondent = lane and step = work and due_at <= ?)""")
                .param(correspondents.toArray(String[]::new))
                .param(utc(batch.now()))
                .query((row, n) -> new Bells.Lane(row.getString("lane"), Agenda.Step.valueOf(row.getString("work"))))
                .list()
                .forEach(batch.changes()::ring);
        batch.jdbc
                .sql("select name from unnest(?) name where exists (select from outbox where channel = name)")
                .param(Stream.of(Channel.values()).map(Channel::name).toArray(String[]::new))
                .query((row, n) -> Channel.valueOf(row.getString("name")))
                .list()
                .forEach(batch.changes()::ring);
    }

    private boolean isPaused(String correspondent) {
        return batch.jdbc
                .sql("select exists (select from lanes where correspondent = ? and paused_by is not null)")
                .param(correspondent)
                .query(Boolean.class)
                .single();
    }

    /** The longest due first, so those that this batch has admitted get only the room that is left. */
    private List<Payment> due(String correspondent, Agenda.Step step, Instant by, int limit) {
        List<Payment> stored = batch.jdbc
                .sql(DUE)
                .params(correspondent, step.name(), utc(by), limit)
                .query((row, n) -> batch.hold(row))
                .list();
        return Stream.concat(stored.stream(), batch.changes().admitted())
                // An earlier call in this batch may have moved it on.
                .filter(payment -> payment.agenda().isDue(step, by)
                        && payment.correspondent().equals(correspondent))
                .limit(limit)
                .toList();
    }

    private Map<Uetr, Payload> documentsOf(List<Payment> payments) {
        Map<Uetr, Payload> documents = new HashMap<>();
        List<Uetr> stored = new ArrayList<>();
        for (Payment payment : payments) {
            Payload document = batch.changes().newDocumentOf(payment.uetr());
            if (document == null) {
                stored.add(payment.uetr());
            } else {
                documents.put(payment.uetr(), document);
            }
        }
        if (!stored.isEmpty()) {
            batch.jdbc
                    .sql("select uetr, document from instructions where uetr = any(?)")
                    .param(Stored.array(stored))
                    .query(row -> {
                        documents.put(Stored.uetr(row), Payload.of(row.getBytes("document")));
                    });
        }
        return documents;
    }

    private static OffsetDateTime utc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }
}
