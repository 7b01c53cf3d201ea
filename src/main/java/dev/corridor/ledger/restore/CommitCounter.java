package dev.corridor.ledger.restore;

import dev.corridor.ledger.commit.UnitOfWork;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.springframework.dao.OptimisticLockingFailureException;

/** Counts this node's commits in the ledger and in memory, so that no transaction acts on a ledger that has forgotten one. */
public final class CommitCounter {
    private final Map<UUID, LedgerPosition> confirmed = new ConcurrentHashMap<>();

    private final Map<UUID, LedgerPosition> inherited = new ConcurrentHashMap<>();

    public List<LedgerPosition> positions() {
        return Stream.concat(confirmed.values().stream(), inherited.values().stream())
                .toList();
    }

    /** Another node's commit that this node's work builds on. */
    public void inherit(LedgerPosition position) {
        inherited.merge(
                position.writer(),
                position,
                BinaryOperator.maxBy(
                        Comparator.comparingLong(LedgerPosition::epoch).thenComparingLong(LedgerPosition::commits)));
    }

    public Optional<LedgerPosition> position(UUID writer) {
        return Optional.ofNullable(confirmed.get(writer));
    }

    /** A writer's first commit in an epoch counts whatever it holds, so that its position says something. */
    public LedgerPosition count(UUID writer, UnitOfWork unit) {
        LedgerPosition last = position(writer)
                .filter(it -> it.epoch() == unit.status().epoch())
                .orElse(null);
        if (last != null && !unit.changes().addsToATrail()) {
            return last;
        }
        long commits = unit.jdbc
                .sql("""
                with counted as (update ledger_writers set commits = commits + 1 where id = ? and commits >= ? returning commits),
                     begun as (insert into ledger_writers select ?, 1 where not exists (table counted) returning commits)
                table counted union all table begun""")
                .params(writer, last == null ? 0 : last.commits(), writer)
                .query(Long.class)
                .single();
        if (last != null && commits <= last.commits()) {
            throw new OptimisticLockingFailureException("The ledger was replaced during a transaction");
        }
        return new LedgerPosition(unit.status().epoch(), writer, commits);
    }

    public void confirm(LedgerPosition position) {
        confirmed.put(position.writer(), position);
    }
}
