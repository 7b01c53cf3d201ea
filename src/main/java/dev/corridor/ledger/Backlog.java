package dev.corridor.ledger;

import dev.corridor.payment.State;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** How much waits, and since when. Each figure comes from an index or a running total, never from a scan of payments. */
public final class Backlog {
    /** A time is null where nothing of its kind waits. */
    public record Ages(
            Instant now,
            long openDeadLetters,
            @Nullable Instant oldestDeadLetter,
            @Nullable Instant oldestRetryDue,
            @Nullable Instant oldestUnsent) {}

    private final JdbcClient jdbc;

    public Backlog(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Ages ages(Set<String> correspondents) {
        return jdbc.sql("""
                        with heads as (
                            select work, (select min(due_at) from payments where correspondent = lane and step = work) as due_at
                            from unnest(?) lane, unnest(array['SEND', 'WAIT', 'RESEND']) work)
                        select now(),
                               (select count(*) from dead_letters where status = 'OPEN') as open,
                               (select failed_at from dead_letters where status = 'OPEN' order by position limit 1) as dead_letter,
                               (select min(due_at) from heads where work <> 'SEND') as retry,
                               (select min(due_at) from heads where work = 'SEND') as unsent""")
                .param(correspondents.toArray(String[]::new))
                .query((row, n) -> new Ages(
                        Stored.instant(row, "now"),
                        row.getLong("open"),
                        Stored.optionalInstant(row, "dead_letter"),
                        Stored.optionalInstant(row, "retry"),
                        Stored.optionalInstant(row, "unsent")))
                .single();
    }

    /** By currency, for every currency that has ever been admitted. */
    public Map<String, BigDecimal> moneyIn(State state) {
        Map<String, BigDecimal> money = new TreeMap<>();
        jdbc.sql(
                        "select currency, coalesce(sum(amount) filter (where state = ?), 0) as amount from tallies group by currency")
                .param(state.name())
                .query(row -> {
                    money.put(row.getString("currency"), row.getBigDecimal("amount"));
                });
        return money;
    }
}
