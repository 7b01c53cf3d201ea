package dev.corridor.ledger.query;

import dev.corridor.ledger.Origin;
import dev.corridor.ledger.OriginalMessage;
import dev.corridor.ledger.decisions.Decision;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.ledger.sql.PagedQuery;
import dev.corridor.ledger.sql.RowMappers;
import dev.corridor.payment.model.Agent;
import dev.corridor.payment.model.DeadLetterKind;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.operator.Action;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads dead letters. */
public final class DeadLetterRepository {
    /**
     * {@code from} is inclusive and {@code to} exclusive.
     *
     * @param owner a user's name, or empty for the entries that have no owner
     * @param leftBy a decision, for the entries that it did not get to or refused
     */
    public record Filter(
            @Nullable Set<UUID> ids,
            DeadLetter.@Nullable Status status,
            @Nullable DeadLetterKind kind,
            @Nullable Uetr uetr,
            @Nullable String correspondent,
            @Nullable String reason,
            @Nullable Agent creditorAgent,
            @Nullable String source,
            @Nullable Instant from,
            @Nullable Instant to,
            @Nullable String owner,
            @Nullable UUID leftBy) {
        public static final Filter ALL =
                new Filter(null, null, null, null, null, null, null, null, null, null, null, null);
        public static final Filter OPEN =
                new Filter(null, DeadLetter.Status.OPEN, null, null, null, null, null, null, null, null, null, null);

        public static Filter about(Uetr uetr) {
            return new Filter(null, null, null, uetr, null, null, null, null, null, null, null, null);
        }
    }

    /** @param totals the money at stake, by currency */
    public record Group(
            DeadLetterKind kind,
            String reason,
            @Nullable String correspondent,
            long count,
            Instant oldest,
            Map<String, BigDecimal> totals) {}

    /** Keeps a full page of large messages within the heap. */
    private static final int LISTED_MESSAGE_BYTES = 16 * 1024;

    private static final int MAX_GROUPS = 1000;

    private final JdbcClient jdbc;

    public DeadLetterRepository(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<DeadLetter> find(UUID id, int maxMessageBytes) {
        return jdbc.sql(select(maxMessageBytes) + " where d.id = ?")
                .param(id)
                .query((row, n) -> deadLetter(row, maxMessageBytes))
                .optional();
    }

    /** Oldest first. */
    public List<DeadLetter> withoutMessages(List<UUID> ids) {
        return jdbc.sql(select(0) + " where d.id = any(?) order by d.position")
                .param(ids.toArray(UUID[]::new))
                .query((row, n) -> deadLetter(row, 0))
                .list();
    }

    public Page<DeadLetter> list(Filter filter, Page.Request request) {
        return matching(select(LISTED_MESSAGE_BYTES), filter)
                .page(jdbc, request, (row, n) -> deadLetter(row, LISTED_MESSAGE_BYTES));
    }

    public List<UUID> oldest(Filter filter, int limit) {
        return matching("select d.id from dead_letters d", filter)
                .list(jdbc, "order by d.position limit " + limit, (row, n) -> row.getObject("id", UUID.class));
    }

    /** By cause, largest first. */
    public List<Group> groups(Filter filter) {
        String byCurrency = """
                select kind, reason, correspondent, sum(count) as count, min(oldest) as oldest,
                       coalesce(json_object_agg(currency, amount::text) filter (where currency is not null), '{}') as totals
                from (select kind, reason, correspondent, currency, count(*), min(failed_at) as oldest, sum(amount) as amount
                      from dead_letters d""";
        String rest =
                "group by 1, 2, 3, 4) by_currency group by 1, 2, 3 order by count desc, oldest limit " + MAX_GROUPS;
        return matching(byCurrency, filter)
                .list(
                        jdbc,
                        rest,
                        (row, n) -> new Group(
                                DeadLetterKind.valueOf(row.getString("kind")),
                                row.getString("reason"),
                                row.getString("correspondent"),
                                row.getLong("count"),
                                RowMappers.instant(row, "oldest"),
                                RowMappers.totals(row.getString("totals"))));
    }

    public long countOpen() {
        return jdbc.sql("select count(*) from dead_letters where status = 'OPEN'")
                .query(Long.class)
                .single();
    }

    private static PagedQuery matching(String select, Filter filter) {
        Agent agent = filter.creditorAgent();
        Set<UUID> ids = filter.ids();
        return new PagedQuery(select, "d.position")
                .where(
                        "d.id = any(string_to_array(?, ',')::uuid[])",
                        ids == null ? null : ids.stream().map(UUID::toString).collect(Collectors.joining(",")))
                .where("d.status = ?", filter.status())
                .where("d.kind = ?", filter.kind())
                .where("d.uetr = ?::uuid", filter.uetr())
                .where("d.correspondent in (?, lower(?))", filter.correspondent())
                // Banks' codes are in capitals, and the hub's own words are not.
                .where("d.reason in (?, upper(?), lower(?))", filter.reason())
                .where("lower(coalesce(d.owner, '')) = lower(?)", filter.owner())
                .where(
                        "d.id in (select dead_letter from decision_items where decision = ?::uuid and result = 'REFUSED')",
                        filter.leftBy())
                .where("d.creditor_agent = ?", agent == null ? null : agent.canonical())
                .where("d.source = ?", filter.source())
                .where("d.failed_at >= ?::timestamptz", filter.from())
                .where("d.failed_at < ?::timestamptz", filter.to());
    }

    private static String select(int maxMessageBytes) {
        return """
                select d.id, d.position, d.kind, d.subject, d.status, d.uetr, d.key, d.correspondent as failed_with, d.reason,
                       d.error, d.attempts, d.first_failed_at, d.failed_at, d.closed_at,
                       p.amount, p.currency, p.send_by, p.correspondent, p.state, p.step, p.due_at, p.deadline, p.progress,
                       p.metadata, p.timing,
                       substring(coalesce(d.message, i.original) for %d) as message,
                       length(coalesce(d.message, i.original)) as message_bytes, i.packed,
                       coalesce(d.headers, i.headers) as headers, coalesce(d.origin, i.origin) as origin, d.owner,
                       (select coalesce(json_agg(json_build_object('at', at, 'by', actor, 'note', detail) order by sequence), '[]')
                        from desk_events where subject = d.id and type = 'NOTE_ADDED') as notes
                from dead_letters d
                left join payments p on p.uetr = d.uetr and d.subject = 'PAYMENT'
                left join instructions i on i.uetr = p.uetr""".formatted(maxMessageBytes);
    }

    private DeadLetter deadLetter(ResultSet row, int maxMessageBytes) throws SQLException {
        Optional<byte[]> unpacked =
                PackedInstruction.in(row).map(it -> it.original().bytes());
        byte[] message = unpacked.map(it -> Arrays.copyOf(it, Math.min(it.length, maxMessageBytes)))
                .orElse(row.getBytes("message"));
        DeadLetter.Subject subject = DeadLetter.Subject.valueOf(row.getString("subject"));
        return new DeadLetter(
                row.getObject("id", UUID.class),
                DeadLetterKind.valueOf(row.getString("kind")),
                subject,
                DeadLetter.Status.valueOf(row.getString("status")),
                RowMappers.optionalUetr(row),
                row.getString("key"),
                row.getString("failed_with"),
                subject == DeadLetter.Subject.PAYMENT ? RowMappers.payment(row) : null,
                row.getString("reason"),
                row.getString("error"),
                row.getInt("attempts"),
                RowMappers.instant(row, "first_failed_at"),
                RowMappers.instant(row, "failed_at"),
                RowMappers.optionalInstant(row, "closed_at"),
                new OriginalMessage(
                        RowMappers.read(row.getString("origin"), Origin.class),
                        List.of(RowMappers.read(row.getString("headers"), OriginalMessage.Header[].class)),
                        Payload.of(message)),
                unpacked.map(it -> it.length).orElse(row.getInt("message_bytes")),
                row.getString("owner"),
                List.of(RowMappers.read(row.getString("notes"), DeadLetter.Note[].class)),
                row.getObject("closed_at") == null ? null : closure(row.getObject("id", UUID.class), subject));
    }

    private DeadLetter.@Nullable Closure closure(UUID id, DeadLetter.Subject subject) {
        return jdbc.sql("""
      select d.id as decision, d.proposal, d.approved_by, p.*
      from decision_items i join decisions d on d.id = i.decision left join payments p on p.uetr = i.uetr
      where i.dead_letter = ? and i.result = 'APPLIED' limit 1""")
                .param(id)
                .query((row, n) -> {
                    Decision.Proposal proposal = RowMappers.read(row.getString("proposal"), Decision.Proposal.class);
                    boolean admitted = subject == DeadLetter.Subject.MESSAGE
                            && proposal.action() == Action.REPLAY
                            && row.getObject("uetr") != null;
                    return new DeadLetter.Closure(
                            proposal.proposedBy(),
                            row.getString("approved_by"),
                            row.getObject("decision", UUID.class),
                            proposal.action(),
                            proposal.note(),
                            admitted ? RowMappers.payment(row) : null);
                })
                .optional()
                .or(() -> jdbc.sql("""
      select e.actor, substr(e.detail, length(d.kind) + 3) as why from dead_letters d join events e using (uetr)
      where d.id = ? and e.at = d.closed_at and e.type = 'DEAD_LETTER_CLOSED' and starts_with(e.detail, d.kind || ': ') limit 1""")
                        .param(id)
                        .query((row, n) -> new DeadLetter.Closure(
                                row.getString("actor"), null, null, null, row.getString("why"), null))
                        .optional())
                .orElse(null);
    }

    public Map<String, Long> countOpenByKind() {
        Map<String, Long> counts = new TreeMap<>();
        jdbc.sql("select kind, count(*) from dead_letters where status = 'OPEN' group by kind")
                .query(row -> {
                    counts.put(row.getString(1), row.getLong(2));
                });
        return counts;
    }
}
