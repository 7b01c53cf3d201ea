package dev.corridor.ledger.commit;

import dev.corridor.ledger.restore.LedgerPosition;
import dev.corridor.ledger.sql.RowMappers;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * What each transaction learns before it decides anything.
 *
 * @param forgottenSince null for a ledger that was never restored
 * @param rolledBack whether it lacks one of the positions that it was asked about
 * @param auditKeys the ids of those that have sealed anything
 * @param upgrading whether nodes of the first release may still be running
 */
public record LedgerStatus(
        Instant now,
        long epoch,
        @Nullable Instant forgottenSince,
        boolean restoring,
        boolean rolledBack,
        List<Integer> auditKeys,
        boolean upgrading) {

    public static LedgerStatus read(JdbcClient jdbc, Collection<LedgerPosition> known) {
        return jdbc.sql("""
                select clock_timestamp() as now, e.*, exists (select from restore_pending) as restoring,
                               exists (select from rolling_upgrade) as upgrading,
                       exists (select from unnest(?::bigint[], ?::uuid[], ?::bigint[]) k (epoch, writer, commits)
                               where (k.epoch, k.commits) > (e.epoch, coalesce(
                                   (select commits from ledger_writers where id = k.writer and commits >= k.commits limit 1), 0))) as rolled_back
                from ledger_epoch e""")
                .param(known.stream().mapToLong(LedgerPosition::epoch).toArray())
                .param(known.stream().map(LedgerPosition::writer).toArray(UUID[]::new))
                .param(known.stream().mapToLong(LedgerPosition::commits).toArray())
                .query((row, n) -> new LedgerStatus(
                        RowMappers.instant(row, "now").truncatedTo(ChronoUnit.MILLIS),
                        row.getLong("epoch"),
                        RowMappers.optionalInstant(row, "forgotten_since"),
                        row.getBoolean("restoring"),
                        row.getBoolean("rolled_back"),
                        List.of((Integer[]) row.getArray("audit_keys").getArray()),
                        row.getBoolean("upgrading")))
                .single();
    }
}
