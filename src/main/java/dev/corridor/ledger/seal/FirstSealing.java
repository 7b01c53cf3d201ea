package dev.corridor.ledger.seal;

import static java.util.Objects.requireNonNull;

import dev.corridor.ledger.OriginalMessage;
import dev.corridor.ledger.batches.BatchWriter;
import dev.corridor.ledger.commit.LedgerStatus;
import dev.corridor.ledger.query.DeadLetterRepository;
import dev.corridor.ledger.sql.BulkStatement;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.ledger.sql.PaymentRow;
import dev.corridor.ledger.sql.RowMappers;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.State;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Seals what is open when {@code audit.key} is first set, as it stands then. From then on nothing is sent without a seal. */
public final class FirstSealing {
    private static final int PAYMENTS_PER_COMMIT = 1_000;

    /** What stays without a seal: so many paid payments, none of them beyond that position. */
    public record Unsealed(long lastPosition, long payments) {}

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final AuditKeys keys;

    public FirstSealing(JdbcClient jdbc, TransactionTemplate transactions, AuditKeys keys) {
        this.jdbc = jdbc;
        this.transactions = transactions;
        this.keys = keys;
    }

    /** The ids of those that have sealed anything. */
    public List<Integer> keysInUse() {
        return LedgerStatus.read(jdbc, List.of()).auditKeys();
    }

    /** The lock waits out every transaction that has not seen the key. A node that lacks it commits nothing after this. */
    public void register(AuditKeys next) {
        if (next.isOn() && !keysInUse().contains(next.currentId())) {
            transactions.executeWithoutResult(transaction -> {
                jdbc.sql("lock table ledger_epoch").update();
                jdbc.sql("update ledger_epoch set audit_keys = array_remove(audit_keys, :id) || :id")
                        .param("id", next.currentId())
                        .update();
            });
        }
    }

    /** @param checkpoint is given each payment that has been sealed */
    public Unsealed sealWhatIsOpen(Consumer<List<TrailEnd>> checkpoint) {
        for (State state : State.values()) {
            for (long after = 0; !state.isPaid() && after >= 0; ) {
                after = sealPayments(state, after, checkpoint);
            }
        }
        jdbc.sql("select id from dead_letters where status = 'OPEN' and message is not null and seal is null")
                .query(UUID.class)
                .list()
                .forEach(this::sealMessage);
        new BatchWriter(jdbc, transactions, keys).sealUnread();
        return jdbc.sql("select coalesce(max(position), 0), count(*) from payments where seal is null")
                .query((row, n) -> new Unsealed(row.getLong(1), row.getLong(2)))
                .single();
    }

    /** Gives the last position that it sealed, or -1 if none was left. */
    private long sealPayments(State state, long after, Consumer<List<TrailEnd>> checkpoint) {
        record Sealed(long position, TrailEnd end, Payload column) {}
        List<Sealed> sealed = transactions.execute(transaction -> {
            List<Sealed> rows = jdbc.sql(
                            StoredPayment.SELECT
                                    + " where state = ? and state <> 'SETTLED' and position > ? and seal is null and i.uetr is not null order by position limit ? for update of p")
                    .params(state.name(), after, PAYMENTS_PER_COMMIT)
                    .query((row, n) -> new Sealed(
                            row.getLong("position"),
                            new TrailEnd(
                                    RowMappers.uetr(row),
                                    RowMappers.payment(row).progress().events(),
                                    0),
                            PaymentSeal.of(PackedInstruction.documentIn(row), PaymentSeal.StoredMessage.in(row))
                                    .column(PaymentRow.in(row), keys)))
                    .list();
            new BulkStatement<>(rows)
                    .column(it -> it.end().uetr())
                    .bytes(Sealed::column)
                    .run(
                            jdbc,
                            "update payments p set seal = n.seal, version = version + 1 from unnest(?::uuid[], ?) n (uetr, seal) where p.uetr = n.uetr");
            return rows;
        });
        if (sealed.isEmpty()) {
            return -1;
        }
        checkpoint.accept(sealed.stream().map(Sealed::end).toList());
        return sealed.get(sealed.size() - 1).position();
    }

    private void sealMessage(UUID id) {
        OriginalMessage message = new DeadLetterRepository(jdbc)
                .find(id, Integer.MAX_VALUE)
                .orElseThrow()
                .original();
        jdbc.sql("update dead_letters set seal = ? where id = ?")
                .params(
                        requireNonNull(keys.seal(() -> Seals.ofMessage(id, message)))
                                .bytes(),
                        id)
                .update();
    }
}
