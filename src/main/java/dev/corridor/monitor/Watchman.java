package dev.corridor.monitor;

import dev.corridor.ledger.Alerts;
import dev.corridor.ledger.Backlog;
import dev.corridor.payment.AlertKind;
import dev.corridor.payment.Correspondents;
import dev.corridor.payment.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Alerts when dead letters pile up, or when anything has waited too long. */
public final class Watchman {
    public record Limits(long deadLettersOver, Duration oldestOver, Duration remindEvery) {}

    private final Supplier<Limits> current;
    private final Correspondents correspondents;
    private final Backlog backlog;
    private final Alerts alerts;

    public Watchman(Supplier<Limits> current, Correspondents correspondents, Backlog backlog, Alerts alerts) {
        this.current = current;
        this.correspondents = correspondents;
        this.backlog = backlog;
        this.alerts = alerts;
    }

    public void look() {
        Limits limits = current.get();
        Backlog.Ages ages = backlog.ages(correspondents.names());
        long open = ages.openDeadLetters();
        alerts.review(
                List.of(
                        new Alerts.Condition(
                                "volume",
                                AlertKind.DEAD_LETTER_VOLUME,
                                open > limits.deadLettersOver(),
                                open + " dead letters are open; the limit is " + limits.deadLettersOver()),
                        age("dead letter", "been open", ages.oldestDeadLetter(), ages.now()),
                        age("retry", "been overdue", ages.oldestRetryDue(), ages.now()),
                        age("unsent payment", "waited", ages.oldestUnsent(), ages.now())),
                limits.remindEvery());
        backlog.forgetOldMinutes();
    }

    private Alerts.Condition age(String what, String verb, @Nullable Instant since, Instant now) {
        Limits limits = current.get();
        Duration age = since == null ? Duration.ZERO : Duration.between(since, now);
        boolean tooOld = age.compareTo(limits.oldestOver()) > 0;
        String limit = Times.words(limits.oldestOver());
        String summary = tooOld
                ? "the oldest " + what + " has " + verb + " for " + Times.words(age.truncatedTo(ChronoUnit.SECONDS))
                        + "; the limit is " + limit
                : "no " + what + " has " + verb + " for more than " + limit;
        return new Alerts.Condition("oldest " + what, AlertKind.OLDEST_RECORD, tooOld, summary);
    }
}
