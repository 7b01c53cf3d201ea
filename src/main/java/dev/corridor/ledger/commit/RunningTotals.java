package dev.corridor.ledger.commit;

import dev.corridor.ledger.sql.BulkStatement;
import dev.corridor.payment.lifecycle.Effect;
import dev.corridor.payment.model.State;
import dev.corridor.payment.progress.Payment;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Currency;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One transaction's change to the running totals. */
final class RunningTotals {
    private record Group(String correspondent, State state, Currency currency) {}

    private record Sum(long payments, BigDecimal amount) {
        Sum plus(Sum other) {
            return new Sum(payments + other.payments, amount.add(other.amount));
        }
    }

    /** Sorted, so that two commits lock the rows in one order. */
    private final Map<Group, Sum> sums = new TreeMap<>(Comparator.comparing(Group::correspondent)
            .thenComparing(Group::state)
            .thenComparing(group -> group.currency().getCurrencyCode()));

    private final Map<State, Long> outcomes = new EnumMap<>(State.class);

    void count(Effect.PublishOutcome outcome) {
        outcomes.merge(outcome.state(), 1L, Long::sum);
    }

    void add(Payment payment) {
        sums.merge(groupOf(payment), new Sum(1, payment.terms().money().amount()), Sum::plus);
    }

    void remove(Payment payment) {
        sums.merge(
                groupOf(payment), new Sum(-1, payment.terms().money().amount().negate()), Sum::plus);
    }

    /** The slots also move on with time. A transaction that stays open keeps every version of a row, and each write reads them all. */
    void write(JdbcClient jdbc) {
        sums.values().removeIf(sum -> sum.payments() == 0 && sum.amount().signum() == 0);
        new BulkStatement<>(sums.entrySet())
                .column(it -> it.getKey().correspondent())
                .column(it -> it.getKey().state())
                .column(it -> it.getKey().currency())
                .column(it -> it.getValue().payments())
                .column(it -> it.getValue().amount().toPlainString())
                .run(jdbc, """
                        insert into tallies as t (correspondent, state, currency, payments, amount, slot)
                        select *, pg_backend_pid() % 8 + 8 * (extract(epoch from now())::bigint / 40 % 16)
                        from unnest(?, ?, ?, ?::bigint[], ?::numeric[])
                        on conflict (correspondent, state, currency, slot)
                        do update set payments = t.payments + excluded.payments, amount = t.amount + excluded.amount""");
        new BulkStatement<>(outcomes.entrySet())
                .column(Map.Entry::getKey)
                .column(Map.Entry::getValue)
                .run(jdbc, """
                insert into outcome_minutes as m (state, outcomes, minute, slot)
                select *, date_trunc('minute', now()), pg_backend_pid() % 16 from unnest(?, ?::bigint[])
                on conflict (minute, state, slot) do update set outcomes = m.outcomes + excluded.outcomes""");
    }

    private static Group groupOf(Payment payment) {
        return new Group(
                payment.correspondent(),
                payment.state(),
                payment.terms().money().currency());
    }
}
