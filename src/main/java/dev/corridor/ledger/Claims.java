package dev.corridor.ledger;

import static java.util.Objects.requireNonNull;

import dev.corridor.ledger.cluster.NodeRepository;
import dev.corridor.ledger.commit.UnitOfWork;
import dev.corridor.ledger.sql.EventRow;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.ledger.sql.RowMappers;
import dev.corridor.payment.bank.Attempt;
import dev.corridor.payment.bank.Composer;
import dev.corridor.payment.lifecycle.Fact;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Times;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.Payment;
import dev.corridor.payment.progress.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes work that is due, within one transaction. Rows that another node has locked are left to it. */
final class Claims {
    private static final int MAX_WOKEN_PER_SWEEP = 500;
    /** How late a retry tier may be before the sweep does its work. */
    private static final Duration TIER_GRACE = Duration.ofSeconds(3);

    private static final String DUE =
            " where correspondent = ? and step = ? and due_at between ? and ? order by due_at limit ? for update skip locked";

    private final UnitOfWork unit;

    private final QueueHeads heads;
    private final Set<WorkSignals.Lane> empty = new HashSet<>();

    Claims(UnitOfWork unit, QueueHeads heads) {
        this.heads = heads;
        this.unit = unit;
    }

    /** @param clusterRate null where the bank has none */
    List<Permit> toSend(
            String correspondent,
            int free,
            @Nullable Integer clusterRate,
            Schedule.Step first,
            PriorityShare share,
            Composer composer) {
        if (unit.changes().effects().pauses(correspondent) || !lookAt(correspondent)) {
            return List.of();
        }
        ClusterRate rate = clusterRate == null ? null : new ClusterRate(unit, correspondent, clusterRate);
        int room = rate == null ? free : Math.min(free, rate.allowance());
        List<Payment> urgent = due(correspondent, Schedule.Step.URGENT, unit.now(), room);
        List<Payment> normal = dueAtNormalPriority(correspondent, room - share.take(urgent.size(), room), first);
        List<Payment> chosen = Stream.concat(urgent.stream().limit(room - normal.size()), normal.stream())
                .toList();
        if (chosen.size() == room) {
            unit.changes().signal(new WorkSignals.Lane(correspondent, Schedule.Step.SEND));
        }

        Map<Uetr, Payload> documents = documentsOf(chosen);
        List<Permit> permits = new ArrayList<>();
        for (Payment before : chosen) {
            if (!unit.changes().isIntact(before.uetr(), documents.get(before.uetr()))
                    || !unit.changes().hasIntactTrail(before.uetr(), unit.jdbc)) {
                unit.apply(before, new Fact.DocumentAltered());
                continue;
            }
            Payload document = requireNonNull(documents.get(before.uetr()));
            Map<Attempt, Permit.Message> message = new HashMap<>();
            Payment after = unit.apply(
                    before,
                    new Fact.ClaimedToSend(attempt -> message.computeIfAbsent(
                                    attempt,
                                    it -> Permit.Message.of(
                                            () -> composer.compose(document, it, () -> lastSent(before.uetr()))))
                            .bytes()));
            if (after.attemptCount() > before.attemptCount()) {
                permits.add(new Permit(
                        before,
                        unit.changes().asWritten(after),
                        requireNonNull(message.get(after.latestAttempt())),
                        unit.policyOf(after),
                        unit.nowNanos(),
                        unit.status().epoch()));
            }
        }
        if (rate != null) {
            rate.use(permits.size());
        }
        return permits;
    }

    private List<Payment> dueAtNormalPriority(String correspondent, int room, Schedule.Step first) {
        Schedule.Step second = first == Schedule.Step.SEND ? Schedule.Step.RESEND : Schedule.Step.SEND;
        List<Payment> favoured = due(correspondent, first, unit.now(), room);
        int share = Math.min(favoured.size(), (room + 1) / 2);
        List<Payment> others = due(correspondent, second, unit.now(), room - share);
        return Stream.concat(favoured.stream().limit(room - others.size()), others.stream())
                .toList();
    }

    List<Inquiry> toAsk(String correspondent, int room) {
        List<Payment> due = due(correspondent, Schedule.Step.ASK, unit.now(), room);
        if (due.size() == room) {
            unit.changes().signal(new WorkSignals.Lane(correspondent, Schedule.Step.ASK));
        }
        List<Inquiry> inquiries = new ArrayList<>();
        for (Payment before : due) {
            Payment after = unit.apply(before, new Fact.ClaimedToAsk());
            if (!after.equals(before)) {
                inquiries.add(Inquiry.about(after, unit.policyOf(after), unit.now()));
            }
        }
        return inquiries;
    }

    boolean sweep(Set<String> correspondents) {
        // A signal reaches only the node that made the work, and only while that node lives; this finds the rest.
        List<WorkSignals.Signal> waiting = heads.refresh(unit.jdbc, correspondents, unit.now());
        waiting.forEach(unit.changes()::signal);
        Map<Uetr, Payment> overdue = new LinkedHashMap<>();
        unit.jdbc
                .sql(unit.selectPayments()
                        + " where deadline >= ? and deadline < ? and (correspondent = any(?) or correspondent <> all("
                        + NodeRepository.LIVE_CORRESPONDENTS + ")) order by deadline limit ? for update skip locked")
                .param(utc(heads.ofDeadlines()))
                .param(utc(unit.now()))
                .param(correspondents.toArray(String[]::new))
                .param(MAX_WOKEN_PER_SWEEP)
                .query((row, n) -> unit.hold(row))
                .list()
                .forEach(payment -> overdue.put(payment.uetr(), payment));
        for (String correspondent : correspondents) {
            if (waiting.contains(new WorkSignals.Lane(correspondent, Schedule.Step.WAIT))) {
                due(correspondent, Schedule.Step.WAIT, unit.now().minus(TIER_GRACE), MAX_WOKEN_PER_SWEEP)
                        .forEach(payment -> overdue.put(payment.uetr(), payment));
            }
        }
        overdue.values().forEach(payment -> unit.apply(payment, new Fact.TimerFired()));

        return overdue.size() >= MAX_WOKEN_PER_SWEEP;
    }

    private Optional<Payload> lastSent(Uetr uetr) {
        return unit.jdbc
                .sql(EventRow.SELECT + " where uetr = ? and type = 'SENT'  order by sequence desc limit 1")
                .param(uetr.value())
                .query((row, n) -> EventRow.payloadIn(row))
                .optional()
                .filter(bytes -> bytes.size() > 0);
    }

    /** Says whether the lane is running. The same query finds its empty queues, which most claims then need not read. */
    private boolean lookAt(String correspondent) {
        List<WorkSignals.Lane> queues = Stream.of(Schedule.Step.URGENT, Schedule.Step.SEND, Schedule.Step.RESEND)
                .map(step -> new WorkSignals.Lane(correspondent, step))
                .toList();
        return unit.jdbc
                .sql("""
                select exists (select from lanes where correspondent = ? and paused_by is not null) as paused,
                       array(select work from unnest(?, ?::timestamptz[]) queue (work, since)
                             where (select min(due_at) from payments where correspondent = ? and step = work and due_at between since and ?) is null) as empty""")
                .params(
                        correspondent,
                        queues.stream().map(it -> it.step().name()).toArray(String[]::new),
                        queues.stream().map(it -> Times.iso(heads.of(it))).toArray(String[]::new),
                        correspondent,
                        utc(unit.now()))
                .query((row, n) -> {
                    for (String step : (String[]) row.getArray("empty").getArray()) {
                        empty.add(new WorkSignals.Lane(correspondent, Schedule.Step.valueOf(step)));
                    }
                    return !row.getBoolean("paused");
                })
                .single();
    }

    /** The longest due first, so those that this transaction has admitted get only the room that is left. */
    private List<Payment> due(String correspondent, Schedule.Step step, Instant by, int limit) {
        WorkSignals.Lane queue = new WorkSignals.Lane(correspondent, step);
        List<Payment> stored = limit == 0 || empty.contains(queue)
                ? List.of()
                : unit.jdbc
                        .sql(unit.selectPayments() + DUE)
                        .params(correspondent, step.name(), utc(heads.of(queue)), utc(by), limit)
                        .query((row, n) -> unit.hold(row))
                        .list();
        if (limit > 0) {
            heads.advance(
                    queue,
                    Times.earlier(
                            by,
                            stored.isEmpty() ? null : stored.get(0).schedule().dueAt()));
        }
        return Stream.concat(stored.stream(), unit.changes().admitted())
                // An earlier call in this transaction may have moved it on.
                .filter(payment -> payment.schedule().isDue(step, by)
                        && payment.correspondent().equals(correspondent))
                .limit(limit)
                .toList();
    }

    private Map<Uetr, Payload> documentsOf(List<Payment> payments) {
        Map<Uetr, Payload> documents = new HashMap<>();
        List<Uetr> stored = new ArrayList<>();
        for (Payment payment : payments) {
            Payload document = unit.changes().newDocumentOf(payment.uetr());
            if (document == null) {
                stored.add(payment.uetr());
            } else {
                documents.put(payment.uetr(), document);
            }
        }
        if (!stored.isEmpty()) {
            unit.jdbc
                    .sql("select uetr, document, packed from instructions where uetr = any(?)")
                    .param(RowMappers.array(stored))
                    .query(row -> {
                        Uetr uetr = RowMappers.uetr(row);
                        byte[] plain = row.getBytes("document");
                        PackedInstruction.in(row)
                                .filter(packed -> !packed.isDamaged())
                                .ifPresent(packed -> {
                                    unit.changes().notePacked(uetr, packed.document());
                                    documents.put(uetr, packed.document());
                                });
                        if (plain.length > 0) {
                            documents.put(uetr, Payload.of(plain));
                        }
                    });
        }
        return documents;
    }

    private static OffsetDateTime utc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }
}
