package dev.corridor.ledger.commit;

import static java.util.Objects.requireNonNull;

import dev.corridor.ledger.CommitListener;
import dev.corridor.ledger.OriginalMessage;
import dev.corridor.ledger.Submission;
import dev.corridor.ledger.WorkSignals;
import dev.corridor.ledger.seal.AuditKeys;
import dev.corridor.ledger.seal.PaymentSeal;
import dev.corridor.ledger.seal.TrailCheck;
import dev.corridor.ledger.seal.TrailEnd;
import dev.corridor.ledger.sql.BulkStatement;
import dev.corridor.ledger.sql.EventRow;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.ledger.sql.PaymentRow;
import dev.corridor.ledger.sql.RowMappers;
import dev.corridor.payment.lifecycle.Effect;
import dev.corridor.payment.lifecycle.Event;
import dev.corridor.payment.lifecycle.Transition;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.MoneyStatus;
import dev.corridor.payment.progress.Payment;
import dev.corridor.payment.progress.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** All that one transaction has decided, written in bulk, table by table. */
public final class ChangeSet {
    /** Work due sooner than this gets a timer; the sweep finds the rest. */
    private static final Duration TIMER_HORIZON = Duration.ofSeconds(1);

    private final AuditKeys keys;
    private final Map<Uetr, PaymentSeal> seals = new HashMap<>();

    private final Map<Uetr, VersionedPayment> loaded = new HashMap<>();
    private final Map<Uetr, Payment> latest = new LinkedHashMap<>();
    private final Map<Uetr, PaymentWriter.NewInstruction> instructions = new LinkedHashMap<>();
    private final Map<Uetr, Payload> packedDocuments = new HashMap<>();
    private final List<PaymentWriter.LinkedEvent> trail = new ArrayList<>();
    private final List<CommitListener.CommittedChange> seen = new ArrayList<>();
    private final RunningTotals runningTotals = new RunningTotals();
    private final DeskRequests requests = new DeskRequests();
    private final EffectWriter effects;
    private final Set<WorkSignals.Signal> signalsNow = new HashSet<>();
    private final Set<Map.Entry<WorkSignals.Signal, Duration>> signalsSoon = new HashSet<>();
    private long epoch;

    ChangeSet(AuditKeys keys) {
        this.keys = keys;
        this.effects = new EffectWriter(keys);
    }

    void loaded(VersionedPayment row) {
        loaded.put(row.payment().uetr(), row);
        if (row.seal() != null) {
            seals.put(row.payment().uetr(), row.seal());
        }
    }

    /** Whether that is what was admitted, or what a decision has made of it. */
    public boolean isIntact(Uetr uetr, @Nullable Payload document) {
        return document != null
                && document.size() > 0
                && (!keys.isOn() || seals.getOrDefault(uetr, PaymentSeal.BROKEN).covers(document));
    }

    /** An event that sends this document then need not hold it again. */
    public void notePacked(Uetr uetr, Payload document) {
        packedDocuments.put(uetr, document);
    }

    /** A repeat may send the bytes that its trail holds, so it rests on the trail too. */
    public boolean hasIntactTrail(Uetr uetr, JdbcClient jdbc) {
        VersionedPayment row = loaded.get(uetr);
        return row == null
                || row.seal() == null
                || row.payment().attemptCount() == 0
                || TrailCheck.holds(jdbc, row.payment(), row.seal(), keys);
    }

    /** What a changed payment's row will be, if this transaction changes it no further. */
    public VersionedPayment asWritten(Payment changed) {
        VersionedPayment before = loaded.get(changed.uetr());
        return new VersionedPayment(changed, before == null ? 1 : before.version() + 1, seals.get(changed.uetr()));
    }

    /** Those that this transaction has admitted, as they stand now, in the order in which they came. */
    public Stream<Payment> admitted() {
        return instructions.keySet().stream().map(uetr -> requireNonNull(latest.get(uetr)));
    }

    /** What this transaction has done to one payment so far. */
    public List<Transition> transitionsOf(Uetr uetr) {
        return seen.stream()
                .map(CommitListener.CommittedChange::transition)
                .filter(it -> it.payment().uetr().equals(uetr))
                .toList();
    }

    /** Null for a payment that was stored before this transaction. */
    @Nullable
    public Payload newDocumentOf(Uetr uetr) {
        PaymentWriter.NewInstruction admitted = instructions.get(uetr);
        return admitted == null ? null : admitted.submission().document();
    }

    /** @param mayPack false while a node of the first release may have to read it */
    void submitted(Submission submission, Payload meaning, boolean mayPack) {
        OriginalMessage original = submission.original();
        var message = new PaymentSeal.StoredMessage(
                submission.instruction().key().value(),
                meaning,
                original.body(),
                RowMappers.json(original.headers()),
                RowMappers.json(original.origin()));
        PackedInstruction both = new PackedInstruction(submission.document(), original.body());
        boolean packs = mayPack && both.isSmallEnough();
        if (packs) {
            notePacked(submission.instruction().uetr(), submission.document());
        }
        // Under seals, an edit of what is to be sent must not take the evidence of what was asked for with it.
        Payload plain = packs && !keys.isOn() ? Payload.EMPTY : submission.document();
        instructions.put(
                submission.instruction().uetr(),
                new PaymentWriter.NewInstruction(submission, message, plain, packs ? both : null));
        if (keys.isOn()) {
            seals.put(submission.instruction().uetr(), PaymentSeal.of(submission.document(), message));
        }
    }

    public EffectWriter effects() {
        return effects;
    }

    void add(CommitListener.CommittedChange change) {
        seen.add(change);
        requests.add(change);
        Transition transition = change.transition();
        Payment payment = transition.payment();
        latest.put(payment.uetr(), payment);
        for (Event event : transition.events()) {
            EventRow row = EventRow.of(payment.uetr(), event);
            PaymentSeal seal = seals.computeIfPresent(payment.uetr(), (uetr, before) -> before.after(row, keys));
            trail.add(new PaymentWriter.LinkedEvent(row, seal == null ? null : seal.lastLink()));
        }
        for (Effect effect : transition.effects()) {
            effects.add(payment, effect, change.at());
            if (effect instanceof Effect.PublishOutcome outcome) {
                runningTotals.count(outcome);
            } else if (effect instanceof Effect.Correct it) {
                seals.computeIfPresent(
                        payment.uetr(),
                        (uetr, seal) ->
                                seal.corrected(Payload.of(it.correction().document())));
            }
        }
    }

    public boolean addsToATrail() {
        return !trail.isEmpty() || effects.refusedKinds().findAny().isPresent();
    }

    public void signal(WorkSignals.Signal signal) {
        signalsNow.add(signal);
    }

    void write(JdbcClient jdbc, LedgerStatus status) {
        Instant now = status.now();
        epoch = status.epoch();
        List<Payment> admitted = new ArrayList<>();
        List<Payment> changed = new ArrayList<>();
        for (Payment payment : latest.values()) {
            VersionedPayment before = loaded.get(payment.uetr());
            if (before == null) {
                admitted.add(payment);
            } else if (!before.payment().equals(payment)) {
                changed.add(payment);
                runningTotals.remove(before.payment());
            } else {
                continue;
            }
            runningTotals.add(payment);
            signalLater(payment, now);
        }
        PaymentWriter writer = new PaymentWriter(jdbc);
        writer.insert(
                instructions, admitted.stream().map(it -> rowOf(it, status)).toList());
        writer.update(changed.stream().map(it -> rowOf(it, status)).toList());
        writer.queueForSearch(changed.stream().filter(this::isFoundDifferently).toList());
        noteDoubt(jdbc, Stream.concat(admitted.stream(), changed.stream()).toList());
        writer.append(trail, packedDocuments);
        requests.write(jdbc);
        effects.write(jdbc, now);
        runningTotals.write(jdbc);
    }

    /** For after the commit. */
    public void publish(WorkSignals signals, List<CommitListener> listeners) {
        List<TrailEnd> ends = seals.isEmpty() || trail.isEmpty() ? List.of() : trailEnds();
        for (CommitListener listener : listeners) {
            listener.sealed(epoch, ends);
            seen.forEach(listener::changed);
            effects.refusedKinds().forEach(listener::refused);
        }
        signalsNow.forEach(signals::signal);
        effects.channels().forEach(signals::signal);
        signalsSoon.forEach(alarm -> signals.signalAfter(alarm.getKey(), alarm.getValue()));
    }

    private void signalLater(Payment payment, Instant now) {
        Schedule schedule = payment.schedule();
        if (schedule.step() != null && schedule.dueAt() != null) {
            WorkSignals.Signal lane = new WorkSignals.Lane(payment.correspondent(), schedule.step());
            if (!schedule.dueAt().isAfter(now)) {
                signalsNow.add(lane);
            } else if (!schedule.dueAt().isAfter(now.plus(TIMER_HORIZON))) {
                signalsSoon.add(Map.entry(lane, Duration.between(now, schedule.dueAt())));
            }
        }
    }

    private PaymentWriter.SealedRow rowOf(Payment payment, LedgerStatus status) {
        VersionedPayment written = asWritten(payment);
        PaymentRow row = PaymentRow.of(payment, status.upgrading());
        return new PaymentWriter.SealedRow(
                row,
                written.version(),
                written.seal() == null ? null : written.seal().column(row, keys));
    }

    private boolean isFoundDifferently(Payment changed) {
        Payment before = requireNonNull(loaded.get(changed.uetr())).payment();
        return !before.correspondent().equals(changed.correspondent())
                || !before.progress().corrections().equals(changed.progress().corrections());
    }

    private void noteDoubt(JdbcClient jdbc, List<Payment> written) {
        Map<Boolean, List<Payment>> turned = written.stream()
                .filter(payment -> {
                    VersionedPayment before = loaded.get(payment.uetr());
                    return MoneyStatus.isUnusual(payment)
                            != (before != null && MoneyStatus.isUnusual(before.payment()));
                })
                .collect(Collectors.partitioningBy(MoneyStatus::isUnusual));
        new BulkStatement<>(requireNonNull(turned.get(true)))
                .column(Payment::uetr)
                .run(jdbc, "insert into doubted_payments select * from unnest(?::uuid[]) on conflict do nothing");
        new BulkStatement<>(requireNonNull(turned.get(false)))
                .column(Payment::uetr)
                .run(jdbc, "delete from doubted_payments where uetr = any(?::uuid[])");
    }

    private List<TrailEnd> trailEnds() {
        return latest.values().stream()
                .filter(it -> seals.containsKey(it.uetr()))
                .map(it -> new TrailEnd(
                        it.uetr(),
                        it.progress().events(),
                        requireNonNull(seals.get(it.uetr())).lastLink()))
                .toList();
    }
}
