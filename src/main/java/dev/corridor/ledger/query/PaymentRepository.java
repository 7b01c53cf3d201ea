package dev.corridor.ledger.query;

import dev.corridor.ledger.Admission;
import dev.corridor.ledger.Origin;
import dev.corridor.ledger.Submission;
import dev.corridor.ledger.archive.ArchivedPayment;
import dev.corridor.ledger.commit.KnownInstructions;
import dev.corridor.ledger.sql.EventRow;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.ledger.sql.PagedQuery;
import dev.corridor.ledger.sql.RowMappers;
import dev.corridor.payment.bank.References;
import dev.corridor.payment.lifecycle.Event;
import dev.corridor.payment.model.Instruction;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.State;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.Payment;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.Currency;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads payments and their trails. */
public final class PaymentRepository {
    /** @param document its instruction, as it is sent */
    public record Entry(Payment payment, Payload document, Origin origin) {}

    public record WithTrail(Entry entry, List<Event> trail) {}

    private static final String SELECT =
            "select p.*, i.document, i.packed, i.origin from payments p join instructions i using (uetr)";

    private final JdbcClient jdbc;

    public PaymentRepository(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<Entry> find(Uetr uetr) {
        return jdbc.sql(SELECT + " where uetr = ?")
                .param(uetr.value())
                .query((row, n) -> entry(row))
                .optional();
    }

    public Optional<ArchivedPayment> archived(Uetr uetr) {
        return ArchivedPayment.find(jdbc, uetr);
    }

    /** By UETR, key or the bank's id. */
    public List<ArchivedPayment> archivedAs(String text) {
        return uetrsKnownAs(text).stream()
                .limit(20)
                .flatMap(uetr -> archived(uetr).stream())
                .toList();
    }

    /** Newest first. */
    public List<Entry> at(List<Long> positions) {
        return jdbc.sql(SELECT + " where position = any(?) order by position desc")
                .param(positions.toArray(Long[]::new))
                .query((row, n) -> entry(row))
                .list();
    }

    /** The newest that have exactly this UETR, key or reference. */
    public List<Entry> knownAs(String text, int limit) {
        return jdbc.sql(SELECT + " where uetr = any(?) order by position desc limit ?")
                .param(RowMappers.array(uetrsKnownAs(text)))
                .param(limit)
                .query((row, n) -> entry(row))
                .list();
    }

    /** The oldest that wait for a bank, and those that may be on their way there. */
    public List<Entry> unfinishedAt(
            String correspondent, @Nullable Currency currency, @Nullable Set<Uetr> uetrs, int limit) {
        return new PagedQuery(SELECT, "p.position")
                .where(
                        "p.correspondent = ? and p.state in ('RECEIVED', 'SCHEDULED', 'WAITING', 'SENDING', 'UNKNOWN')",
                        correspondent)
                .where("p.currency = ?", currency)
                .where(
                        "p.uetr = any(string_to_array(?, ',')::uuid[])",
                        uetrs == null
                                ? null
                                : uetrs.stream().map(Uetr::toString).collect(Collectors.joining(",")))
                .oldestFirst(jdbc, new Page.Request(limit, null), (row, n) -> entry(row))
                .items();
    }

    public List<Uetr> uetrsKnownAs(String text) {
        return jdbc.sql("""
                        select uetr from bank_references where reference = :text
                        union select uetr from instructions
                        where uetr = :uetr::uuid or key = :text or (left(reference, 100) = left(:text, 100) and reference = :text)""")
                .param("uetr", Uetr.tryParse(text).map(Uetr::toString).orElse(null))
                .param("text", text)
                .query((row, n) -> RowMappers.uetr(row))
                .list();
    }

    /** Whether an earlier system paid it. It is then no payment of this hub. */
    public boolean isImported(Instruction instruction) {
        return jdbc.sql("select exists (select from instructions where (key = ? or uetr = ?) and meaning = '')")
                .params(instruction.key().value(), instruction.uetr().value())
                .query(Boolean.class)
                .single();
    }

    public Optional<Payment> withKey(String key) {
        return only("uetr = (select uetr from instructions where key = ?)", key);
    }

    /** The payments that a bank knows by this id, each with the attempt that was given it, or 0. */
    public Map<Uetr, Integer> withBankReference(String correspondent, String reference) {
        Map<Uetr, Integer> attempts = new LinkedHashMap<>();
        jdbc.sql(
                        "select uetr, greatest(attempt, 0) as attempt from bank_references where reference = ? and correspondent = ?")
                .params(reference, correspondent)
                .query(row -> {
                    attempts.put(RowMappers.uetr(row), row.getInt("attempt"));
                });
        return attempts;
    }

    /** The one payment that the hub's own ids in a report name. */
    public Optional<Payment> match(References ids) {
        if (ids.named().isPresent()) {
            return only("uetr = ?", ids.named().get().value());
        }
        String instruction = ids.instructionId();
        return instruction != null && instruction.matches("\\p{XDigit}{16}")
                ? only("uetr between ?::uuid and ?::uuid", instruction + "0".repeat(16), instruction + "f".repeat(16))
                : Optional.empty();
    }

    /** As {@link #match}, among archived payments. */
    public Optional<ArchivedPayment> archivedMatch(References ids) {
        String instruction = ids.instructionId();
        if (ids.named().isPresent() || instruction == null || !instruction.matches("\\p{XDigit}{16}")) {
            return ids.named().flatMap(this::archived);
        }
        return jdbc.sql("select uetr from archived_payments where uetr between ?::uuid and ?::uuid limit 1")
                .params(instruction + "0".repeat(16), instruction + "f".repeat(16))
                .query((row, n) -> RowMappers.uetr(row))
                .optional()
                .flatMap(this::archived);
    }

    /** The one payment with that sender's reference and one of these amounts, if it has been sent. */
    public Optional<Payment> matchReference(String reference, String currency, List<BigDecimal> amounts) {
        return only(
                        """
            uetr in (select uetr from instructions where left(reference, 100) = left(?, 100) and reference = ?)
            and currency = ? and amount = any(?::numeric[])""",
                        reference,
                        reference,
                        currency,
                        amounts.stream().map(BigDecimal::toPlainString).toArray(String[]::new))
                .filter(payment -> payment.attemptCount() > 0
                        && archivedWith(reference, currency, amounts).isEmpty());
    }

    public Optional<ArchivedPayment> archivedWith(String reference, String currency, List<BigDecimal> amounts) {
        return jdbc.sql(
                        "select uetr from archived_payments where reference = hashtextextended(?, 0) and currency = ? and amount = any(?::numeric[]) and state <> 'CANCELLED' limit 1")
                .params(
                        reference,
                        currency,
                        amounts.stream().map(BigDecimal::toPlainString).toArray(String[]::new))
                .query((row, n) -> RowMappers.uetr(row))
                .optional()
                .flatMap(this::archived);
    }

    private Optional<Payment> only(String condition, Object... values) {
        List<Payment> found = jdbc.sql("select * from payments where " + condition + " limit 2")
                .params(values)
                .query((row, n) -> RowMappers.payment(row))
                .list();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    /** Those that became SETTLED in that time, and still are. */
    public List<Payment> settledBetween(Instant from, Instant to, String currency, List<String> correspondents) {
        return jdbc.sql("""
                        select * from payments where state = 'SETTLED' and currency = :currency and correspondent in (:names)
                        and uetr in (select uetr from events e where state = 'SETTLED' and at >= :from::timestamptz and at < :to::timestamptz
                                     and not exists (select from events where uetr = e.uetr and sequence < e.sequence and state = 'SETTLED'))
                        order by position""")
                .param("currency", currency)
                .param("names", correspondents)
                .param("from", from.toString())
                .param("to", to.toString())
                .query((row, n) -> RowMappers.payment(row))
                .list();
    }

    /** What the ledger would make of it now. */
    public Admission admissionOf(Submission submission) {
        KnownInstructions known = new KnownInstructions();
        known.read(jdbc, List.of(submission));
        return known.compare(submission, submission.instruction().comparableFields());
    }

    /** The trail as it stood when the payment was read. */
    public List<Event> trail(Payment payment) {
        return jdbc.sql(EventRow.SELECT + " where uetr = ? and sequence <= ? order by sequence")
                .params(payment.uetr().value(), payment.progress().events())
                .query((row, n) -> new Event(
                        row.getInt("sequence"),
                        RowMappers.instant(row, "at"),
                        Event.Type.valueOf(row.getString("type")),
                        State.valueOf(row.getString("state")),
                        row.getString("actor"),
                        row.getString("detail"),
                        EventRow.payloadIn(row)))
                .list();
    }

    public Map<Uetr, Origin> origins(Collection<Uetr> uetrs) {
        Map<Uetr, Origin> origins = new HashMap<>();
        jdbc.sql("select uetr, origin from instructions where uetr = any(?)")
                .param(RowMappers.array(uetrs))
                .query(row -> {
                    origins.put(RowMappers.uetr(row), RowMappers.read(row.getString("origin"), Origin.class));
                });
        return origins;
    }

    /** Every state is there, if only with 0. */
    public Map<State, Long> countByState() {
        Map<State, Long> counts = new EnumMap<>(State.class);
        Stream.of(State.values()).forEach(state -> counts.put(state, 0L));
        jdbc.sql("select state, sum(payments) as payments from tallies group by state")
                .query(row -> {
                    counts.put(State.valueOf(row.getString("state")), row.getLong("payments"));
                });
        return counts;
    }

    /** Those that the hub still has to send to, or to ask. */
    public List<String> correspondentsWithUnfinishedPayments() {
        return jdbc.sql("""
                        select correspondent from tallies
                        where state in ('RECEIVED', 'SCHEDULED', 'HELD', 'SENDING', 'WAITING', 'UNKNOWN', 'ACCEPTED')
                        group by correspondent having sum(payments) > 0""").query((row, n) -> row.getString("correspondent")).list();
    }

    private static Entry entry(ResultSet row) throws SQLException {
        return new Entry(
                RowMappers.payment(row),
                PackedInstruction.documentIn(row),
                RowMappers.read(row.getString("origin"), Origin.class));
    }
}
