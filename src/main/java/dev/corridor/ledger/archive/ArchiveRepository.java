package dev.corridor.ledger.archive;

import static java.util.Objects.requireNonNull;

import dev.corridor.ledger.commit.UnitOfWork;
import dev.corridor.ledger.seal.AuditKeys;
import dev.corridor.ledger.seal.Seals;
import dev.corridor.ledger.seal.StoredPayment;
import dev.corridor.ledger.search.SearchIndex;
import dev.corridor.ledger.sql.BulkStatement;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.ledger.sql.RowMappers;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.MoneyMovement;
import dev.corridor.payment.progress.Payment;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Finds the payments that may be archived, and takes them out of the ledger. */
public final class ArchiveRepository {
    private static final Logger LOG = LoggerFactory.getLogger(ArchiveRepository.class);

    /** Nothing is waiting for it, and nothing more is expected. Where statements are recorded, one has shown its debit. */
    private static final String FINISHED = """
            p.state in ('SETTLED', 'RETURNED', 'CANCELLED') and p.step is null and p.deadline is null
            and not exists (select from dead_letters where uetr = p.uetr and status = 'OPEN')
            and not exists (select from decision_items i join decisions d on d.id = i.decision where i.uetr = p.uetr and d.finished_at is null)
            and p.uetr not in (select uetr from outbox where uetr is not null and channel <> 'WEBHOOK')
            and (select max(at) from events where uetr = p.uetr) < :before::timestamptz
            and not exists (select from statement_bookings where uetr = p.uetr and booked_at >= :before::timestamptz)
            and (p.state <> 'SETTLED'
                 or exists (select from statement_bookings where uetr = p.uetr)
                 or exists (select from dead_letters where uetr = p.uetr and kind = 'BREAK')
                 or (p.correspondent, p.currency) not in (select correspondent, currency from reconciled_periods)
                 or (select max(at) from events where uetr = p.uetr)
                    < (select min(starts_at) from reconciled_periods r where r.correspondent = p.correspondent and r.currency = p.currency))
            and not exists (select from restore_pending) and not exists (select from lanes where restoring)
            and not exists (select from rolling_upgrade)""";

    private static final String DEAD_LETTERS = """
            select uetr as payment, id from dead_letters where uetr = any(:uetrs)
            union select uetr, dead_letter from decision_items where uetr = any(:uetrs) and result = 'APPLIED'""";

    private static final Map<String, String> RELATED = Map.of(
            "deadLetters",
            "select l.payment, d.* from (" + DEAD_LETTERS + ") l join dead_letters d using (id)",
            "decisions",
            "select i.uetr as payment, d.*, i.changes, i.result, i.reason from decision_items i join decisions d on d.id = i.decision where i.uetr = any(:uetrs)");

    private static final List<String> REMOVAL = List.of(
            """
            update dead_letters d set subject = 'ARCHIVED', seal = null, message = '', headers = '[]', origin = coalesce(d.origin, i.origin),
                   error = format('The payment %%s was %%s, and is archived in %%s', a.uetr, a.state, a.file)
            from (%s) l join archived_payments a on a.uetr = l.payment join instructions i on i.uetr = a.uetr
            where d.id = l.id and d.status <> 'OPEN'""".formatted(DEAD_LETTERS),
            "update decision_items set changes = '[]' where uetr = any(:uetrs)",
            "delete from events where uetr = any(:uetrs)",
            "update instructions set document = '', original = '', packed = null, headers = '[]', reference = null, creditor_agent = null where uetr = any(:uetrs)",
            "delete from payments where uetr = any(:uetrs)",
            """
            update decisions d set proposal = (proposal::jsonb - 'patch' - 'message' - 'warnings')::text
            where id in (select decision from decision_items where uetr = any(:uetrs))
              and not exists (select from decision_items join payments using (uetr) where decision = d.id)""");

    /** @param next the position to go on after; empty once the rest is too young */
    public record Found(List<ArchiveEntry> entries, OptionalLong next) {}

    /** A payment as it was written to a file. */
    public record Written(ArchivedPayment payment, long position, int version, int relatedRows) {}

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final TransactionTemplate snapshot;

    public ArchiveRepository(JdbcClient jdbc, TransactionTemplate transactions) {
        this.jdbc = jdbc;
        this.transactions = transactions;
        this.snapshot = new TransactionTemplate(requireNonNull(transactions.getTransactionManager()));
        snapshot.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
        snapshot.setReadOnly(true);
    }

    public Instant now() {
        return RowMappers.now(jdbc);
    }

    /** Those among the next so many payments that had finished before that time. */
    public Found finishedBefore(Instant before, long afterPosition, int limit) {
        return snapshot.execute(transaction -> {
            jdbc.sql(UnitOfWork.SETTINGS).query(row -> {});
            Instant now = now();
            TreeMap<Long, Payment> page = new TreeMap<>();
            jdbc.sql("select * from payments where position > ? order by position limit ?")
                    .params(afterPosition, limit)
                    .query(row -> {
                        page.put(row.getLong("position"), RowMappers.payment(row));
                    });
            List<Uetr> finished = undamagedAmong(finishedAmong(
                    page.values().stream()
                            .filter(it -> isCertain(it) && !mayStillBeAnswered(it, now))
                            .map(Payment::uetr)
                            .toList(),
                    before));
            Map<Uetr, Map<String, List<Map<String, @Nullable Object>>>> related = related(finished);
            List<ArchiveEntry> entries =
                    StoredPayment.read(jdbc, "where p.uetr = any(?) order by position", (Object)
                                    RowMappers.array(finished))
                            .stream()
                            .filter(it -> it.message() != null)
                            .map(it -> new ArchiveEntry(
                                    it.payment().uetr(),
                                    it,
                                    related.getOrDefault(it.payment().uetr(), Map.of())))
                            .toList();
            boolean more = page.size() == limit
                    && page.values().stream()
                            .anyMatch(it -> it.progress().receivedAt().isBefore(before));
            return new Found(entries, more ? OptionalLong.of(page.lastKey()) : OptionalLong.empty());
        });
    }

    private static boolean isCertain(Payment payment) {
        MoneyMovement money = MoneyMovement.of(payment);
        return money.moved() != MoneyMovement.Moved.MAYBE && money.netPaid() != null;
    }

    /** A late answer could still show that it was paid after all, or paid twice. */
    private static boolean mayStillBeAnswered(Payment payment, Instant now) {
        return payment.attemptCount() > (payment.state().isPaid() ? 1 : 0)
                && payment.latestAttempt().notAfter().isAfter(now);
    }

    /** A file would hold nothing of a damaged one, and its bytes may still be mended from a backup. */
    private List<Uetr> undamagedAmong(List<Uetr> uetrs) {
        List<Uetr> whole = new ArrayList<>(uetrs);
        jdbc.sql("select uetr, packed from instructions where uetr = any(?)")
                .param(RowMappers.array(uetrs))
                .query(row -> {
                    if (PackedInstruction.in(row)
                            .filter(PackedInstruction::isDamaged)
                            .isPresent()) {
                        LOG.warn(
                                "The payment {} is not archived: its content is damaged in the database",
                                RowMappers.uetr(row));
                        whole.remove(RowMappers.uetr(row));
                    }
                });
        return whole;
    }

    private List<Uetr> finishedAmong(List<Uetr> uetrs, Instant before) {
        return jdbc.sql("select uetr from payments p where uetr = any(:uetrs) and " + FINISHED)
                .param("uetrs", RowMappers.array(uetrs))
                .param("before", before.toString())
                .query((row, n) -> RowMappers.uetr(row))
                .list();
    }

    private Map<Uetr, Map<String, List<Map<String, @Nullable Object>>>> related(List<Uetr> uetrs) {
        Map<Uetr, Map<String, List<Map<String, @Nullable Object>>>> related = new HashMap<>();
        RELATED.forEach((name, query) -> jdbc.sql(query)
                .param("uetrs", RowMappers.array(uetrs))
                .query()
                .listOfRows()
                .forEach(row -> {
                    Uetr uetr = new Uetr((UUID) requireNonNull(row.remove("payment")));
                    row.replaceAll((column, value) -> value instanceof byte[] bytes
                            ? Payload.of(bytes)
                            : value instanceof Timestamp time ? time.toInstant() : value);
                    related.computeIfAbsent(uetr, first -> new TreeMap<>())
                            .computeIfAbsent(name, first -> new ArrayList<>())
                            .add(row);
                }));
        return related;
    }

    public static int countOf(Map<String, List<Map<String, @Nullable Object>>> related) {
        return related.values().stream().mapToInt(List::size).sum();
    }

    public void begin(String file) {
        jdbc.sql("insert into archives values (?, now())").param(file).update();
    }

    /** Files that were begun an hour ago and never finished. {@link #finish} refuses them from now on. */
    public List<String> abandonOld() {
        return jdbc.sql(
                        "update archives set payments = 0 where payments = 0 or (payments is null and begun_at < now() - interval '1 hour') returning file")
                .query((row, n) -> row.getString(1))
                .list();
    }

    /** For a file that holds no payment of the ledger's, and has been deleted. */
    public void forget(String file) {
        jdbc.sql("delete from archives where file = ? and coalesce(payments, 0) = 0")
                .param(file)
                .update();
    }

    /** Takes all of a file's payments out of the ledger; or none, and says so by false, if any has changed since it was written. */
    public boolean finish(String file, List<Written> written, Instant before, AuditKeys keys) {
        List<Uetr> uetrs = written.stream().map(it -> it.payment.uetr()).toList();
        return transactions.execute(transaction -> {
            jdbc.sql(UnitOfWork.SETTINGS).query(row -> {});
            new Seals(jdbc, keys).requireKeys();
            SearchIndex search = new SearchIndex(jdbc, transactions);
            search.lock();
            if (!lockUnchanged(written, uetrs, before)
                    || jdbc.sql("update archives set payments = ? where file = ? and payments is null")
                                    .params(written.size(), file)
                                    .update()
                            == 0) {
                return false;
            }
            new BulkStatement<>(written.stream().map(Written::payment).toList())
                    .column(ArchivedPayment::uetr)
                    .column(ArchivedPayment::file)
                    .column(ArchivedPayment::state)
                    .column(ArchivedPayment::correspondent)
                    .column(ArchivedPayment::amount)
                    .column(ArchivedPayment::currency)
                    .column(it -> it.end().events())
                    .column(it -> it.end().link())
                    .bytes(ArchivedPayment::seal)
                    .run(jdbc, """
 insert into archived_payments select n.*, (select hashtextextended(reference, 0) from instructions where uetr = n.uetr)
 from unnest(?::uuid[], ?, ?, ?, ?::numeric[], ?, ?::integer[], ?::bigint[], ?) n (uetr)""");
            REMOVAL.forEach(statement ->
                    jdbc.sql(statement).param("uetrs", RowMappers.array(uetrs)).update());
            search.remove(written.stream().map(Written::position).toList());
            return true;
        });
    }

    private boolean lockUnchanged(List<Written> written, List<Uetr> uetrs, Instant before) {
        Map<Uetr, Integer> versions = new HashMap<>();
        jdbc.sql("select uetr, version from payments where uetr = any(?) order by uetr for update")
                .param(RowMappers.array(uetrs))
                .query(row -> {
                    versions.put(RowMappers.uetr(row), row.getInt("version"));
                });
        var related = related(uetrs);
        return finishedAmong(uetrs, before).size() == uetrs.size()
                && written.stream()
                        .allMatch(it -> Objects.equals(versions.get(it.payment.uetr()), it.version)
                                && countOf(related.getOrDefault(it.payment.uetr(), Map.of())) == it.relatedRows);
    }

    /** How many payments each finished file has, by its name. */
    public Map<String, Integer> files() {
        Map<String, Integer> files = new TreeMap<>();
        jdbc.sql("select file, payments from archives where payments > 0").query(row -> {
            files.put(row.getString(1), row.getInt(2));
        });
        return files;
    }

    public List<ArchivedPayment> among(List<Uetr> uetrs) {
        return jdbc.sql(ArchivedPayment.SELECT + " where uetr = any(?)")
                .param(RowMappers.array(uetrs))
                .query((row, n) -> ArchivedPayment.in(row))
                .list();
    }

    public List<ArchivedPayment> after(UUID uetr, int limit) {
        return jdbc.sql(ArchivedPayment.SELECT + " where uetr > ? order by uetr limit ?")
                .params(uetr, limit)
                .query((row, n) -> ArchivedPayment.in(row))
                .list();
    }
}
