package dev.corridor.ledger;

import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Effect;
import dev.corridor.payment.Excerpt;
import dev.corridor.payment.Failure;
import dev.corridor.payment.Payment;
import dev.corridor.payment.Refusal;
import dev.corridor.payment.State;
import dev.corridor.payment.Uetr;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Turns one batch's effects into dead letters, alerts and outbox entries. */
final class Consequences {
    private record Outgoing(
            Channel channel,
            @Nullable Uetr uetr,
            @Nullable UUID deadLetter,
            @Nullable String body) {}

    private record Announcement(
            String uetr,
            String idempotencyKey,
            int sequence,
            State state,
            @Nullable String reason,
            Instant at) {}

    private record Opened(UUID id, Payment payment, Effect.OpenDeadLetter letter) {}

    private record Refused(UUID id, Original message, Refusal refusal) {}

    private record Closed(Uetr uetr, DeadLetterKind kind) {}

    private final List<Outgoing> outbox = new ArrayList<>();
    private final List<String> alerts = new ArrayList<>();
    private final List<Opened> opened = new ArrayList<>();
    private final List<Refused> refused = new ArrayList<>();
    private final Set<Closed> closed = new HashSet<>();
    private final Set<UUID> closedAtOnce = new HashSet<>();

    void add(Payment payment, Effect effect, Instant now) {
        Uetr uetr = payment.uetr();
        String key = payment.terms().key().value();
        if (effect instanceof Effect.Announce it) {
            send(
                    Channel.OUTCOMES,
                    uetr,
                    new Announcement(uetr.toString(), key, it.sequence(), it.state(), it.reason(), now));
        } else if (effect instanceof Effect.Remind it) {
            send(Channel.REMINDERS, uetr, new Reminder(it.tier(), it.dueAt(), payment.attemptCount(), it.failure()));
        } else if (effect instanceof Effect.RaiseAlert it) {
            raise(new Alert(it.kind(), uetr.toString(), Stored.line(it.summary()), now), uetr);
        } else if (effect instanceof Effect.OpenDeadLetter it) {
            UUID id = UUID.randomUUID();
            opened.add(new Opened(id, payment, it));
            outbox.add(new Outgoing(Channel.DEAD_LETTERS, uetr, id, null));
            if (it.kind() == DeadLetterKind.EXHAUSTED) {
                outbox.add(new Outgoing(Channel.EXCEPTIONS, uetr, id, null));
            }
        } else if (effect instanceof Effect.CloseDeadLetter it) {
            closed.add(new Closed(uetr, it.kind()));
            opened.stream()
                    .filter(open ->
                            open.payment().uetr().equals(uetr) && open.letter().kind() == it.kind())
                    .forEach(open -> closedAtOnce.add(open.id()));
        } else {
            throw new IllegalArgumentException("No way to store " + effect.getClass());
        }
    }

    UUID refused(Original message, Refusal refusal) {
        UUID id = UUID.randomUUID();
        refused.add(new Refused(id, message, refusal));
        outbox.add(new Outgoing(Channel.DEAD_LETTERS, refusal.uetr(), id, null));
        return id;
    }

    Set<Channel> channels() {
        return outbox.stream().map(Outgoing::channel).collect(Collectors.toSet());
    }

    void write(JdbcClient jdbc, Instant now) {
        new Bulk<>(closed)
                .column(Closed::uetr)
                .column(Closed::kind)
                .column(it -> now)
                .run(jdbc, """
                update dead_letters d set status = 'CLOSED', closed_at = n.at
                from unnest(?::uuid[], ?, ?::timestamptz[]) n (uetr, kind, at)
                where d.uetr = n.uetr and d.kind = n.kind and d.closed_at is null""");
        insertOpened(jdbc, now);
        insertRefused(jdbc, now);
        new Bulk<>(alerts).column(it -> it).run(jdbc, "insert into alerts (alert) select * from unnest(?)");
        new Bulk<>(outbox)
                .column(Outgoing::channel)
                .column(it -> now)
                .column(Outgoing::uetr)
                .column(Outgoing::deadLetter)
                .column(Outgoing::body)
                .run(jdbc, """
                        insert into outbox (channel, at, uetr, dead_letter, body)
                        select * from unnest(?, ?::timestamptz[], ?::uuid[], ?::uuid[], ?)""");
    }

    private void insertOpened(JdbcClient jdbc, Instant now) {
        new Bulk<>(opened)
                .column(Opened::id)
                .column(it -> it.letter().kind())
                .column(it -> closedAtOnce.contains(it.id()) ? DeadLetter.Standing.CLOSED : DeadLetter.Standing.OPEN)
                .column(it -> it.payment().uetr())
                .column(it -> it.payment().correspondent())
                .column(it -> Excerpt.of(it.letter().reason(), 100))
                .column(it -> Stored.line(it.letter().error()))
                .column(it -> it.payment().attemptCount())
                .column(it -> firstFailureOf(it.payment(), now))
                .column(it -> now)
                .column(it -> closedAtOnce.contains(it.id()) ? now : null)
                .run(jdbc, """
                        insert into dead_letters (id, kind, status, uetr, correspondent, reason, error, attempts,
                                                  first_failed_at, failed_at, closed_at, creditor_agent)
                        select n.*, (select creditor_agent from instructions i where i.uetr = n.uetr)
                        from unnest(?::uuid[], ?, ?, ?::uuid[], ?, ?, ?, ?::integer[],
                                    ?::timestamptz[], ?::timestamptz[], ?::timestamptz[]) n (id, kind, status, uetr)""");
    }

    private void insertRefused(JdbcClient jdbc, Instant now) {
        new Bulk<>(refused)
                .column(Refused::id)
                .column(it -> it.refusal().kind())
                .column(it -> it.refusal().uetr())
                .column(it -> it.refusal().kind().name().toLowerCase(Locale.ROOT))
                .column(it -> Stored.line(it.refusal().error()))
                .column(it -> now)
                .column(it -> now)
                .bytes(it -> it.message().delivery())
                .bytes(it -> it.message().body())
                .column(it -> Stored.json(it.message().headers()))
                .column(it -> Stored.json(it.message().origin()))
                .run(jdbc, """
                        insert into dead_letters (id, kind, uetr, reason, error, first_failed_at, failed_at,
                                                  delivery, message, headers, origin, status, attempts)
                        select *, 'OPEN', 0
                        from unnest(?::uuid[], ?, ?::uuid[], ?, ?, ?::timestamptz[], ?::timestamptz[], ?, ?, ?, ?)""");
    }

    private void raise(Alert alert, @Nullable Uetr uetr) {
        alerts.add(Stored.json(alert));
        send(Channel.ALERTS, uetr, alert);
        send(Channel.WEBHOOK, uetr, alert);
    }

    private void send(Channel channel, @Nullable Uetr uetr, Object body) {
        outbox.add(new Outgoing(channel, uetr, null, Stored.json(body)));
    }

    private static Instant firstFailureOf(Payment payment, Instant now) {
        Failure failure = payment.progress().failure();
        return failure == null ? now : failure.firstAt();
    }
}
