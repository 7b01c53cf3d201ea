package dev.corridor.ledger.commit;

import static java.util.Objects.requireNonNull;

import dev.corridor.ledger.Admission;
import dev.corridor.ledger.CommitListener;
import dev.corridor.ledger.LedgerRules;
import dev.corridor.ledger.OriginalMessage;
import dev.corridor.ledger.Permit;
import dev.corridor.ledger.Submission;
import dev.corridor.ledger.cluster.NodeRepository;
import dev.corridor.ledger.cluster.RollingUpgrade;
import dev.corridor.ledger.decisions.DecisionCommand;
import dev.corridor.ledger.restore.LedgerPosition;
import dev.corridor.ledger.restore.RestoreGap;
import dev.corridor.ledger.seal.AuditKeys;
import dev.corridor.ledger.sql.RowMappers;
import dev.corridor.payment.lifecycle.Fact;
import dev.corridor.payment.lifecycle.Lifecycle;
import dev.corridor.payment.lifecycle.Transition;
import dev.corridor.payment.model.Hold;
import dev.corridor.payment.model.Instruction;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Refusal;
import dev.corridor.payment.model.Terms;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.policy.HoldPolicy;
import dev.corridor.payment.policy.Policy;
import dev.corridor.payment.progress.Payment;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One transaction: it reads and locks what its calls need, lets {@link Lifecycle} decide, and writes the result. */
public final class UnitOfWork {
    /**
     * The planner's statistics lag behind a burst, and a plan made for a small table would stall a large one. The last three
     * are set for the session too, but a connection pooler does not keep those.
     */
    public static final String SETTINGS = """
            select set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                   set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
                   set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true),
                   set_config('idle_in_transaction_session_timeout', '15s', true),
                   set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true)""";

    public final JdbcClient jdbc;

    private final LedgerRules rules;
    private final AuditKeys keys;
    private final HoldPolicy holds;
    private final SimilarPayments similar = new SimilarPayments();
    private final ChangeSet changes;
    private final Map<Uetr, Fact.RowAltered> altered = new HashMap<>();
    private final Map<String, Boolean> knownElsewhere = new HashMap<>();
    private final Set<Uetr> expectedPayments = new HashSet<>();
    private final List<Permit> permits = new ArrayList<>();
    private final List<Submission> expectedSubmissions = new ArrayList<>();
    private final List<OriginalMessage> expectedRefusals = new ArrayList<>();
    private final Map<Uetr, Payment> payments = new HashMap<>();
    private final KnownInstructions known = new KnownInstructions();
    private final Map<Payload, UUID> refused = new HashMap<>();
    private Instant now = Instant.MIN;
    private @Nullable LedgerStatus status;
    private long nowNanos;
    private @Nullable RestoreGap restoreGap;

    public UnitOfWork(JdbcClient jdbc, LedgerRules rules) {
        this.jdbc = jdbc;
        this.rules = rules;
        this.keys = rules.auditKeys().snapshot();
        this.changes = new ChangeSet(keys);
        this.holds = rules.holds().get();
    }

    public void expect(Uetr uetr) {
        expectedPayments.add(uetr);
    }

    public void expect(Permit permit) {
        permits.add(permit);
    }

    public void expect(Submission submission) {
        expectedSubmissions.add(submission);
    }

    public void expect(OriginalMessage refusal) {
        expectedRefusals.add(refusal);
    }

    public void expect(DecisionCommand command) {
        if (command.what() instanceof DecisionCommand.OnPayment || command.what() instanceof DecisionCommand.Reroute) {
            expect(requireNonNull(command.item().uetr()));
        } else if (command.what() instanceof DecisionCommand.Admit admit) {
            expect(admit.submission());
        }
    }

    /**
     * @param everything whether to read also the payments that permits remember, which the version check otherwise vouches for
     * @param positions commits that the ledger must have
     */
    public void read(boolean everything, List<LedgerPosition> positions) {
        jdbc.sql(SETTINGS).query(row -> {});
        if (everything) {
            permits.forEach(permit -> expect(permit.terms().uetr()));
        }
        lock(expectedPayments);

        known.read(jdbc, expectedSubmissions);
        if (!expectedRefusals.isEmpty()) {
            jdbc.sql("select id, delivery from dead_letters where delivery = any(?)")
                    .param(expectedRefusals.stream()
                            .map(it -> it.delivery().bytes())
                            .toArray(byte[][]::new))
                    .query(row -> {
                        refused.put(Payload.of(row.getBytes("delivery")), row.getObject("id", UUID.class));
                    });
        }
        nowNanos = System.nanoTime();
        status = LedgerStatus.read(jdbc, positions);
        now = status.now();
        keys.requireAll(status.auditKeys());
        altered.forEach(this::apply);
        if (holds.similarWithin() != null) {
            similar.read(jdbc, expectedSubmissions, now.minus(holds.similarWithin()));
        }
        holdRowsOfPermits(status.epoch());
    }

    /** A restore uses version numbers again, so they vouch only for a row that was read in the present epoch. */
    private void holdRowsOfPermits(long epoch) {
        List<Uetr> outdated = new ArrayList<>();
        for (Permit permit : permits) {
            if (permit.epoch() == epoch) {
                hold(permit.row());
            } else {
                outdated.add(permit.terms().uetr());
            }
        }
        lock(outdated);
    }

    public void lock(Collection<Uetr> uetrs) {
        if (!uetrs.isEmpty()) {
            jdbc.sql(selectPayments() + " where uetr = any(?) order by uetr for update")
                    .param(RowMappers.array(uetrs))
                    .query(row -> {
                        hold(row);
                    });
        }
    }

    /** Takes in a locked row, unless this transaction already has a newer view of it. */
    public Payment hold(ResultSet row) throws SQLException {
        Payment held = payments.get(RowMappers.uetr(row));
        if (held != null) {
            return held;
        }
        SealCheck.Result checked = SealCheck.of(row, keys);
        Payment payment = hold(checked.row());
        if (checked.alteration() == null) {
            return payment;
        }
        // Before any other fact, or writing the row would seal what was done to it.
        if (status == null) {
            altered.put(payment.uetr(), checked.alteration());
            return payment;
        }
        return apply(payment, checked.alteration());
    }

    /** How a query begins whose rows go to {@link #hold}. */
    public String selectPayments() {
        return keys.isOn() ? SealCheck.SELECT : "select * from payments";
    }

    private Payment hold(VersionedPayment row) {
        return payments.computeIfAbsent(row.payment().uetr(), uetr -> {
            changes.loaded(row);
            return row.payment();
        });
    }

    public Admission admit(Submission submission) {
        Instruction instruction = submission.instruction();
        Payload meaning = instruction.comparableFields();
        Admission admission = known.compare(submission, meaning);
        if (admission != Admission.NEW) {
            return admission;
        }
        if (status().upgrading() && !RollingUpgrade.firstReleaseCanHandle(instruction.terms())) {
            known.forget(submission);
            return Admission.NEEDS_UPGRADE;
        }
        changes.submitted(submission, meaning, !status().upgrading());
        String actor = submission.original().origin().actor();
        Terms terms = instruction.terms();
        Uetr twin = holds.similarWithin() == null ? null : similar.add(instruction);
        Hold hold = holds.holdFor(terms.money(), submission.hold(), twin);
        Payment payment = take(
                null,
                null,
                Lifecycle.admit(
                        terms,
                        submission.correspondent(),
                        actor,
                        hold,
                        rules.tracing() ? submission.original().traceparent() : null,
                        rules.routingOf(terms, jdbc),
                        now));
        Instant forgottenSince = status().forgottenSince();
        if (forgottenSince != null) {
            if (restoreGap == null) {
                restoreGap = new RestoreGap(jdbc, expectedSubmissions, forgottenSince);
            }
            restoreGap.restoreFactFor(submission).ifPresent(fact -> {
                apply(payment, fact);
                if (twin != null) {
                    lock(List.of(twin));
                    apply(twin, new Fact.TwinRestored(payment.uetr()));
                }
            });
        }
        return Admission.NEW;
    }

    public UUID refuse(OriginalMessage message, Refusal refusal) {
        return refused.computeIfAbsent(
                message.delivery(), delivery -> changes.effects().refused(message, refusal));
    }

    public Optional<Payment> apply(Uetr uetr, Fact fact) {
        return Optional.ofNullable(payments.get(uetr)).map(payment -> apply(payment, fact));
    }

    /** As {@link #apply}, unless only another node knows the rules of the payment's bank. */
    public Optional<Payment> applyIfKnownHere(Uetr uetr, Fact fact) {
        Payment payment = payments.get(uetr);
        if (payment == null || isNewsOfPayment(fact) || !isOnlyKnownElsewhere(payment.correspondent())) {
            return apply(uetr, fact);
        }
        if (fact instanceof Fact.TimerFired) {
            // That node's sweep will find it.
            return Optional.of(payment);
        }
        throw new NotKnownHere(payment.correspondent());
    }

    private static boolean isNewsOfPayment(Fact fact) {
        return fact instanceof Fact.From from
                ? isNewsOfPayment(from.report())
                : fact instanceof Fact.Debited
                        || fact instanceof Fact.Returned
                        || (fact instanceof Fact.Reported it && it.status().isPaid());
    }

    private boolean isOnlyKnownElsewhere(String correspondent) {
        return rules.correspondents().isUnheardOf(correspondent)
                && knownElsewhere.computeIfAbsent(correspondent, new NodeRepository(jdbc)::anyHasCorrespondent);
    }

    public Payment apply(Payment payment, Fact fact) {
        return take(payment, fact, Lifecycle.apply(payment, fact, rules.routingOf(payment.terms(), jdbc), now));
    }

    private Payment take(@Nullable Payment before, @Nullable Fact fact, Transition transition) {
        payments.put(transition.payment().uetr(), transition.payment());
        changes.add(new CommitListener.CommittedChange(before, fact, transition, now));
        return transition.payment();
    }

    public void write() {
        similar.write(jdbc, now);
        changes.write(jdbc, status());
    }

    public Policy policyOf(Payment payment) {
        return rules.correspondents().policyOf(payment.correspondent());
    }

    public ChangeSet changes() {
        return changes;
    }

    public LedgerStatus status() {
        return requireNonNull(status);
    }

    public Instant now() {
        return now;
    }

    /** This JVM's monotonic clock, read no later than {@link #now}. */
    public long nowNanos() {
        return nowNanos;
    }
}
