package dev.corridor.ledger;

import static java.util.Objects.requireNonNull;

import dev.corridor.payment.Fact;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Tells, within one batch, which new payments a restored ledger may have had before. */
final class Gap {
    private final JdbcClient jdbc;
    private final Map<Restores.Place, Long> ends = new HashMap<>();
    private final Set<String> restoring = new HashSet<>();

    Gap(JdbcClient jdbc) {
        this.jdbc = jdbc;
        jdbc.sql("select * from kafka_marks where gap_end is not null").query(row -> {
            ends.put(new Restores.Place(row.getString("topic"), row.getInt("partition")), row.getLong("gap_end"));
        });
        if (!ends.isEmpty()) {
            jdbc.sql("select correspondent from lanes where restoring").query(row -> {
                restoring.add(row.getString(1));
            });
        }
    }

    Optional<Fact.Restored> suspicionOf(Submission submission) {
        if (ends.isEmpty()) {
            return Optional.empty();
        }
        Origin origin = submission.original().origin();
        boolean inGap = restoring.contains(submission.correspondent())
                || (origin.partition() != null
                        && origin.offset() != null
                        && origin.offset()
                                < ends.getOrDefault(new Restores.Place(origin.source(), origin.partition()), 0L));
        Optional<Fact.Restored.Told> told = jdbc.sql("select * from forgotten_outcomes where uetr = ?")
                .param(submission.instruction().uetr().value())
                .query((row, n) -> requireNonNull(Restores.told(row)))
                .optional();
        return inGap || told.isPresent()
                ? Optional.of(new Fact.Restored(Restores.since(jdbc), told.orElse(null)))
                : Optional.empty();
    }
}
