package dev.corridor.ledger;

import dev.corridor.payment.Bic;
import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Uetr;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads dead letters. */
public final class DeadLetters {
    /** {@code from} is inclusive and {@code to} exclusive. */
    public record Filter(
            DeadLetter.@Nullable Standing status,
            @Nullable DeadLetterKind kind,
            @Nullable Uetr uetr,
            @Nullable String correspondent,
            @Nullable String reason,
            @Nullable Bic creditorAgent,
            @Nullable Instant from,
            @Nullable Instant to) {
        public static final Filter ALL = new Filter(null, null, null, null, null, null, null, null);
    }

    /** Keeps a full page of large messages within the heap. */
    private static final int LISTED_MESSAGE_BYTES = 16 * 1024;

    private final JdbcClient jdbc;

    public DeadLetters(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<DeadLetter> find(UUID id, int maxMessageBytes) {
        return jdbc.sql(select(maxMessageBytes) + " where d.id = ?")
                .param(id)
                .query((row, n) -> deadLetter(row))
                .optional();
    }

    public Page<DeadLetter> list(Filter filter, Page.Request request) {
        Bic agent = filter.creditorAgent();
        return new Listing(select(LISTED_MESSAGE_BYTES), "d.position")
                .where("d.status = ?", filter.status())
                .where("d.kind = ?", filter.kind())
                .where("d.uetr = ?::uuid", filter.uetr())
                .where("d.correspondent = ?", filter.correspondent())
                .where("d.reason = ?", filter.reason())
                .where("d.creditor_agent = ?", agent == null ? null : agent.withBranch())
                .where("d.failed_at >= ?::timestamptz", filter.from())
                .where("d.failed_at < ?::timestamptz", filter.to())
                .page(jdbc, request, (row, n) -> deadLetter(row));
    }

    public long countOpen() {
        return jdbc.sql("select count(*) from dead_letters where status = 'OPEN'")
                .query(Long.class)
                .single();
    }

    private static String select(int maxMessageBytes) {
        return """
                select d.id, d.position, d.kind, d.status, d.uetr, d.correspondent, d.reason, d.error, d.attempts,
                       d.first_failed_at, d.failed_at, d.closed_at,
                       substring(coalesce(d.message, i.original) for %d) as message,
                       length(coalesce(d.message, i.original)) as message_bytes,
                       coalesce(d.headers, i.headers) as headers, coalesce(d.origin, i.origin) as origin
                from dead_letters d left join instructions i on i.uetr = d.uetr and d.message is null""".formatted(maxMessageBytes);
    }

    private static DeadLetter deadLetter(ResultSet row) throws SQLException {
        return new DeadLetter(
                row.getObject("id", UUID.class),
                DeadLetterKind.valueOf(row.getString("kind")),
                DeadLetter.Standing.valueOf(row.getString("status")),
                Stored.optionalUetr(row),
                row.getString("correspondent"),
                row.getString("reason"),
                row.getString("error"),
                row.getInt("attempts"),
                Stored.instant(row, "first_failed_at"),
                Stored.instant(row, "failed_at"),
                Stored.optionalInstant(row, "closed_at"),
                new Original(
                        Stored.read(row.getString("origin"), Origin.class),
                        List.of(Stored.read(row.getString("headers"), Original.Header[].class)),
                        Payload.of(row.getBytes("message"))),
                row.getInt("message_bytes"));
    }
}
