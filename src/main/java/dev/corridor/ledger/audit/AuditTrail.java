package dev.corridor.ledger.audit;

import static java.util.Objects.requireNonNullElse;

import dev.corridor.ledger.sql.EventRow;
import dev.corridor.ledger.sql.RowMappers;
import dev.corridor.payment.lifecycle.Event;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Uetr;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads both trails as one, oldest first, for an auditor. */
public final class AuditTrail {
    /**
     * @param subject a payment's UETR, a decision's id, or the id of a message's dead letter
     * @param state null unless the subject is a payment
     * @param payments the keys of the first few payments that it is about, for a line of what people did
     */
    public record Line(
            Instant at,
            UUID subject,
            long sequence,
            String type,
            @Nullable String state,
            String actor,
            String detail,
            Payload message,
            @Nullable String payments) {
        /** For the page that begins after this line. */
        public String cursor() {
            return at + "_" + subject + "_" + sequence;
        }
    }

    /**
     * {@code from} is inclusive and {@code to} exclusive.
     *
     * @param people whether to read only what people did, which an actor or an action implies
     */
    public record Filter(
            @Nullable Uetr uetr,
            @Nullable Instant from,
            @Nullable Instant to,
            boolean people,
            @Nullable String actor,
            @Nullable String action) {}

    public enum Request {
        QUERY_REQUESTED,
        CANCEL_REQUESTED,
        CANCEL_REFUSED
    }

    /** The types of line that tell what a person did. */
    public static final List<String> ACTIONS = Stream.<Enum<?>[]>of(
                    new Event.Type[] {Event.Type.CANCELLED, Event.Type.MARKED},
                    Request.values(),
                    DeskEvents.Type.values())
            .flatMap(Stream::of)
            .filter(it -> it != DeskEvents.Type.MESSAGE_REFUSED)
            .map(Object::toString)
            .sorted()
            .toList();

    public static String action(String text) {
        return ACTIONS.stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("must be one of " + ACTIONS));
    }

    /** A page ends early once its messages hold this much. A packed one counts as 8 KiB. */
    private static final int MAX_PAGE_BYTES = 8 * 1024 * 1024;

    private static final String LINES = """
            with payment_lines as (
                select at, uetr as subject, sequence::bigint, type, state, actor, detail, payload, %3$s from events
                where %1$s and at >= :from::timestamptz and at < :to::timestamptz and at >= :at::timestamptz
                  and (at, uetr, sequence) > (:at::timestamptz, :subject::uuid, :sequence)
                order by at, uetr, sequence limit :limit),
            desk_lines as (
                select e.at, e.subject, e.sequence, e.type, null::text, e.actor, e.detail,
                       case when e.type = 'MESSAGE_REFUSED' then d.message else '' end, null::bytea
                from desk_events e left join dead_letters d on d.id = e.subject
                where %2$s and at >= :from::timestamptz and at < :to::timestamptz and at >= :at::timestamptz
                  and (at, e.subject, sequence) > (:at::timestamptz, :subject::uuid, :sequence)
                order by at, e.subject, sequence limit :limit),
            lines as (
                select *, sum(bytes) over (order by at, subject, sequence) - bytes as bytes_before
                    from (table payment_lines union all table desk_lines) both_trails,
                         coalesce(length(payload), 8192) as bytes)
            select *, subject as uetr, null as payments from lines where bytes_before < :bytes order by at, subject, sequence limit :limit""";

    private static final String DESK_SUBJECTS_OF_PAYMENT = """
            e.subject = any(array(select decision from decision_items where uetr = :uetr::uuid
                                  union select dead_letter from decision_items where uetr = :uetr::uuid
                                  union select id from dead_letters where uetr = :uetr::uuid))""";

    /** A decision stands for its items, except where one ends a payment. */
    private static final String ACTIONS_OF_PEOPLE = """
        select *, ''::bytea as payload, coalesce(
            (select key from payments where uetr = e.subject),
            (select key from dead_letters where id = e.subject),
            (select string_agg(coalesce(d.key, p.key, '(no key)'), ', ' order by number)
                    || coalesce((select ' and ' || max(number) - 3 || ' more' from decision_items where decision = e.subject and number > 3), '')
             from decision_items i left join dead_letters d on d.id = i.dead_letter left join payments p on p.uetr = i.uetr
             where decision = e.subject and number <= 3)) as payments
        from (select * from (
                select at, uetr as subject, sequence::bigint, type, state, actor, detail from events where type in ('CANCELLED', 'MARKED')
                union all
                select r.at, uetr, sequence, r.type, state, r.actor, detail from desk_requests r join events using (uetr, sequence)
                union all
                select at, subject, sequence, type, null, actor, detail from desk_events where type <> 'MESSAGE_REFUSED') e
              where %1$s and (:actor = '' or lower(actor) = lower(:actor)) and (:action = '' or type = :action)
                and at >= :from::timestamptz and at < :to::timestamptz
                and at %2$s= :at::timestamptz and (at, subject, sequence) %2$s (:at::timestamptz, :subject::uuid, :sequence)
              order by at %3$s, subject %3$s, sequence %3$s limit :limit) e
        order by at %3$s, subject %3$s, sequence %3$s""";

    private final JdbcClient jdbc;

    public AuditTrail(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** An empty list is the end. */
    public List<Line> after(@Nullable Cursor cursor, Filter filter, int limit) {
        Cursor start = requireNonNullElse(cursor, new Cursor(Instant.EPOCH, new UUID(0, 0), 0));
        if (filter.people() || filter.actor() != null || filter.action() != null) {
            return read(ofPeople(filter, ">", "asc"), start, filter, limit);
        }
        return read(
                filter.uetr() == null
                        ? LINES.formatted("true", "true", EventRow.PACKED)
                        : LINES.formatted("uetr = :uetr::uuid", DESK_SUBJECTS_OF_PAYMENT, EventRow.PACKED),
                start,
                filter,
                limit);
    }

    public record Cursor(Instant at, UUID subject, long sequence) {
        public static Cursor parse(String text) {
            String[] parts = text.split("_", -1);
            try {
                if (parts.length == 3 && parts[0].matches("\\d{4}-.*")) {
                    return new Cursor(Instant.parse(parts[0]), UUID.fromString(parts[1]), Long.parseLong(parts[2]));
                }
                throw new DateTimeException(text);
            } catch (DateTimeException | IllegalArgumentException e) {
                throw new IllegalArgumentException("must be the value of next in an earlier answer", e);
            }
        }
    }

    /** What people did, newest first. */
    public List<Line> before(@Nullable Cursor cursor, Filter filter, int limit) {
        return read(
                ofPeople(filter, "<", "desc"),
                requireNonNullElse(cursor, new Cursor(Instant.parse("9999-01-01T00:00:00Z"), new UUID(0, 0), 0)),
                filter,
                limit);
    }

    private static String ofPeople(Filter filter, String comparison, String order) {
        return ACTIONS_OF_PEOPLE.formatted(
                filter.uetr() == null ? "true" : "(e.subject = :uetr::uuid or " + DESK_SUBJECTS_OF_PAYMENT + ")",
                comparison,
                order);
    }

    private List<Line> read(String sql, Cursor start, Filter filter, int limit) {
        return jdbc.sql(sql)
                .param("uetr", String.valueOf(filter.uetr()))
                .param("actor", requireNonNullElse(filter.actor(), ""))
                .param("action", requireNonNullElse(filter.action(), ""))
                .param("from", Objects.toString(filter.from(), "-infinity"))
                .param("to", Objects.toString(filter.to(), "infinity"))
                .param("at", start.at().toString())
                .param("subject", start.subject().toString())
                .param("sequence", start.sequence())
                .param("limit", limit)
                .param("bytes", MAX_PAGE_BYTES)
                .query((row, n) -> line(row))
                .list();
    }

    private static Line line(ResultSet row) throws SQLException {
        return new Line(
                RowMappers.instant(row, "at"),
                row.getObject("subject", UUID.class),
                row.getLong("sequence"),
                row.getString("type"),
                row.getString("state"),
                row.getString("actor"),
                row.getString("detail"),
                EventRow.payloadIn(row),
                row.getString("payments"));
    }
}
