package dev.corridor.ledger;

import dev.corridor.payment.Fact;
import dev.corridor.payment.State;
import dev.corridor.payment.Uetr;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** What the ledger keeps so that a backup of it can be taken up again. */
public final class Restores {
    private static final String ACTOR = "restore";

    private final JdbcClient jdbc;
    private volatile boolean reread;

    public Restores(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public record Place(String topic, int partition) {}

    public Map<Place, Long> marks() {
        Map<Place, Long> marks = new HashMap<>();
        jdbc.sql("select * from kafka_marks").query(row -> {
            marks.put(new Place(row.getString("topic"), row.getInt("partition")), row.getLong("mark"));
        });
        return marks;
    }

    public void mark(Map<Place, Long> offsets) {
        new Bulk<>(offsets.entrySet())
                .column(it -> it.getKey().topic())
                .column(it -> it.getKey().partition())
                .column(Map.Entry::getValue)
                .run(jdbc, """
                insert into kafka_marks select * from unnest(?, ?::integer[], ?::bigint[]) order by 1, 2
                on conflict (topic, partition) do update set mark = excluded.mark, marked_at = now()""");
    }

    public void begin() {
        jdbc.sql("insert into restore_pending default values").update();
    }

    public boolean isPending() {
        return !jdbc.sql("select 1 from restore_pending").query().listOfRows().isEmpty();
    }

    public void holdLanes() {
        jdbc.sql("update lanes set restoring = true, paused_by = ?, paused_at = now()")
                .param(ACTOR)
                .update();
    }

    /** What lies between these may have been paid, however late it is read. */
    public void noteGap(Place place, long from, long to) {
        jdbc.sql("""
                insert into kafka_marks as m values (?, ?, ?, now(), now(), ?)
                on conflict (topic, partition) do update set gap_since = m.marked_at, gap_end = excluded.gap_end""").params(place.topic(), place.partition(), from, to).update();
    }

    public void noteOutcome(Uetr uetr, Fact.Restored.Told told) {
        jdbc.sql("""
                insert into forgotten_outcomes as f values (?, ?, ?, ?, ?) on conflict (uetr) do update
                set (sequence, state, correspondent, reason) = (excluded.sequence, excluded.state, excluded.correspondent, excluded.reason)
                where excluded.sequence >= f.sequence""")
                .params(uetr.value(), told.sequence(), told.state().name())
                .param(told.reason())
                .param(told.correspondent())
                .update();
    }

    /** Every payment that could still be sent, by the hub or by a replay. */
    public Map<Uetr, Fact.Restored> suspects() {
        Map<Uetr, Fact.Restored> suspects = new HashMap<>();
        Instant since = since(jdbc);
        jdbc.sql("""
                select uetr, f.sequence, f.state, f.reason, f.correspondent
                from payments p left join forgotten_outcomes f using (uetr)
                where p.state not in ('SETTLED', 'RETURNED', 'CANCELLED')""").query(row -> {
            suspects.put(Stored.uetr(row), new Fact.Restored(since, told(row)));
        });
        return suspects;
    }

    public void end(String summary) {
        DeskEvents.add(jdbc, DeskEvents.Type.RESTORED, ACTOR, DeskEvents.HUB, summary);
        jdbc.sql("delete from restore_pending").update();
    }

    /** Whether payments are still being read again, so that a report may be about one that is yet to come. */
    public boolean isRereading() {
        reread = reread
                || !jdbc.sql(
                                "select exists (select from kafka_marks where mark < gap_end) and exists (select from lanes where restoring)")
                        .query(Boolean.class)
                        .single();
        return !reread;
    }

    /** When the forgotten time began. Only for a ledger that has been restored. */
    static Instant since(JdbcClient jdbc) {
        return jdbc.sql("select min(gap_since) from kafka_marks")
                .query(OffsetDateTime.class)
                .single()
                .toInstant();
    }

    static Fact.Restored.@Nullable Told told(ResultSet row) throws SQLException {
        String state = row.getString("state");
        return state == null
                ? null
                : new Fact.Restored.Told(
                        row.getInt("sequence"),
                        State.valueOf(state),
                        row.getString("reason"),
                        row.getString("correspondent"));
    }
}
