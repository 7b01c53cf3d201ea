package dev.corridor.ledger;

import dev.corridor.payment.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** A rate limit that all nodes share. The lane's row says when the next send may begin. */
final class Ration {
    /** Unused time that may be made up for: enough to span the gap between two commits. */
    private static final Duration SLACK = Duration.ofMillis(50);

    private final Batch batch;
    private final String correspondent;
    private final Duration interval;
    private final Instant next;

    Ration(Batch batch, String correspondent, int perSecond) {
        this.batch = batch;
        this.correspondent = correspondent;
        this.interval = Duration.ofSeconds(1).dividedBy(perSecond);
        // Where another node holds the row, this turn is that node's.
        this.next = batch.jdbc
                .sql("select next_send_at from lanes where correspondent = ? for update skip locked")
                .param(correspondent)
                .query(OffsetDateTime.class)
                .optional()
                .map(time -> Times.later(time.toInstant(), batch.now().minus(SLACK)))
                .orElse(Instant.MAX);
    }

    int allowance() {
        return next.isAfter(batch.now())
                ? 0
                : (int) Duration.between(next, batch.now()).dividedBy(interval) + 1;
    }

    void use(int sends) {
        if (sends > 0) {
            batch.jdbc
                    .sql("update lanes set next_send_at = ? where correspondent = ?")
                    .params(next.plus(interval.multipliedBy(sends)).atOffset(ZoneOffset.UTC), correspondent)
                    .update();
        }
    }
}
