package dev.corridor.ledger;

import dev.corridor.payment.Correspondents;
import dev.corridor.payment.Fact;
import dev.corridor.payment.IdempotencyKey;
import dev.corridor.payment.Instruction;
import dev.corridor.payment.Lifecycle;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Payment;
import dev.corridor.payment.Policy;
import dev.corridor.payment.Refusal;
import dev.corridor.payment.Transition;
import dev.corridor.payment.Uetr;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One transaction: it reads and locks what its calls need, lets {@link Lifecycle} decide, and writes the result. */
final class Batch {
    /** The planner's statistics lag behind a burst, and a plan made for a small table would stall a large one. */
    private static final String ONLY_INDEX_LOOKUPS = """
            select set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                   set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true)""";

    final JdbcClient jdbc;

    private final Correspondents correspondents;
    private final Changes changes = new Changes();
    private final Set<Uetr> expectedPayments = new HashSet<>();
    private final List<Instruction> expectedInstructions = new ArrayList<>();
    private final List<Original> expectedRefusals = new ArrayList<>();
    private final Map<Uetr, Payment> payments = new HashMap<>();
    private final Map<IdempotencyKey, Payload> meanings = new HashMap<>();
    private final Set<Uetr> takenUetrs = new HashSet<>();
    private final Map<Payload, UUID> refused = new HashMap<>();
    private Instant now = Instant.MIN;
    private long nowNanos;

    Batch(JdbcClient jdbc, Correspondents correspondents) {
        this.jdbc = jdbc;
        this.correspondents = correspondents;
    }

    void expect(Uetr uetr) {
        expectedPayments.add(uetr);
    }

    void expect(Instruction instruction) {
        expectedInstructions.add(instruction);
    }

    void expect(Original refusal) {
        expectedRefusals.add(refusal);
    }

    void read() {
        jdbc.sql(ONLY_INDEX_LOOKUPS).query(row -> {});
        if (!expectedPayments.isEmpty()) {
            jdbc.sql("select * from payments where uetr = any(?) order by uetr for update")
                    .param(Stored.array(expectedPayments))
                    .query(row -> {
                        hold(row);
                    });
        }
        if (!expectedInstructions.isEmpty()) {
            readKnownInstructions();
        }
        if (!expectedRefusals.isEmpty()) {
            jdbc.sql("select id, delivery from dead_letters where delivery = any(?)")
                    .param(expectedRefusals.stream()
                            .map(it -> it.delivery().bytes())
                            .toArray(byte[][]::new))
                    .query(row -> {
                        refused.put(Payload.of(row.getBytes("delivery")), row.getObject("id", UUID.class));
                    });
        }
        // The database's clock is the only one that all nodes share.
        nowNanos = System.nanoTime();
        now = jdbc.sql("select clock_timestamp()")
                .query(OffsetDateTime.class)
                .single()
                .toInstant()
                .truncatedTo(ChronoUnit.MILLIS);
    }

    private void readKnownInstructions() {
        jdbc.sql("""
                        select uetr, key, meaning from instructions where key = any(?)
                        union all
                        select uetr, key, meaning from instructions where uetr = any(?)""")
                .param(expectedInstructions.stream().map(it -> it.key().value()).toArray(String[]::new))
                .param(expectedInstructions.stream()
                        .map(it -> it.uetr().value())
                        .toArray(UUID[]::new))
                .query(row -> {
                    meanings.put(new IdempotencyKey(row.getString("key")), Payload.of(row.getBytes("meaning")));
                    takenUetrs.add(Stored.uetr(row));
                });
    }

    /** Takes in a locked row, unless this batch already has a newer view of it. */
    Payment hold(ResultSet row) throws SQLException {
        Payment payment = payments.get(Stored.uetr(row));
        if (payment == null) {
            payment = Stored.payment(row);
            payments.put(payment.uetr(), payment);
            changes.loaded(payment, row.getInt("version"));
        }
        return payment;
    }

    Admission admit(Submission submission) {
        Instruction instruction = submission.instruction();
        Payload meaning = instruction.meaning();
        Payload known = meanings.get(instruction.key());
        if (known != null) {
            return known.equals(meaning) ? Admission.DUPLICATE : Admission.KEY_TAKEN;
        }
        if (!takenUetrs.add(instruction.uetr())) {
            return Admission.UETR_TAKEN;
        }
        meanings.put(instruction.key(), meaning);
        changes.submitted(submission, meaning);
        String actor = submission.original().origin().actor();
        take(Lifecycle.admit(instruction.terms(), submission.correspondent(), actor, now));
        return Admission.NEW;
    }

    UUID refuse(Original message, Refusal refusal) {
        return refused.computeIfAbsent(message.delivery(), delivery -> changes.refused(message, refusal));
    }

    Optional<Payment> apply(Uetr uetr, Fact fact) {
        return Optional.ofNullable(payments.get(uetr)).map(payment -> apply(payment, fact));
    }

    Payment apply(Payment payment, Fact fact) {
        return take(Lifecycle.apply(payment, fact, policyOf(payment), now));
    }

    private Payment take(Transition transition) {
        payments.put(transition.payment().uetr(), transition.payment());
        changes.add(transition, now);
        return transition.payment();
    }

    void write() {
        changes.write(jdbc, now);
    }

    Policy policyOf(Payment payment) {
        return correspondents.policyOf(payment.correspondent());
    }

    Changes changes() {
        return changes;
    }

    Instant now() {
        return now;
    }

    /** This JVM's monotonic clock, read no later than {@link #now}. */
    long nowNanos() {
        return nowNanos;
    }
}
