package dev.corridor.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.corridor.payment.AlertKind;
import dev.corridor.payment.Change;
import dev.corridor.payment.Correction;
import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Effect;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Payment;
import dev.corridor.payment.Refusal;
import dev.corridor.payment.State;
import dev.corridor.payment.Uetr;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Turns one batch's effects into dead letters, corrections, results of decisions, alerts and outbox entries. */
final class Consequences {
    /** @param pacedAs entries that share this are held back after each delivery */
    private record Outgoing(
            Channel channel,
            @Nullable Uetr uetr,
            @Nullable UUID deadLetter,
            @Nullable String body,
            @Nullable AlertKind pacedAs) {}

    private record Announcement(
            String uetr,
            String idempotencyKey,
            int sequence,
            State state,
            @JsonInclude @Nullable String reason,
            String correspondent,
            Instant at,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Change> corrections,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<CameBack> returns) {}

    private record CameBack(
            String amount, String currency, @Nullable String reason) {}

    /** @param uetr the one that the message claimed, or on closing the payment that it became */
    private record RefusalNotice(
            UUID deadLetter,
            DeadLetterKind kind,
            DeadLetter.Standing status,
            String error,
            Origin origin,
            @Nullable String idempotencyKey,
            @Nullable String uetr,
            @Nullable String resolution) {}

    private record Resolved(
            Decisions.Ticket ticket,
            Decision.Result result,
            @Nullable String reason) {}

    private final NewDeadLetters deadLetters = new NewDeadLetters();
    private final List<Outgoing> outbox = new ArrayList<>();
    private final List<String> alerts = new ArrayList<>();
    private final List<Resolved> resolved = new ArrayList<>();
    private final Map<Uetr, Correction> corrections = new HashMap<>();

    void add(Payment payment, Effect effect, Instant now) {
        Uetr uetr = payment.uetr();
        if (effect instanceof Effect.Announce it) {
            send(
                    Channel.OUTCOMES,
                    uetr,
                    new Announcement(
                            uetr.toString(),
                            payment.terms().key().value(),
                            it.sequence(),
                            it.state(),
                            it.reason(),
                            payment.correspondent(),
                            now,
                            it.corrections(),
                            it.returns().stream()
                                    .map(back ->
                                            new CameBack(back.amount().toPlainString(), back.currency(), back.reason()))
                                    .toList()));
        } else if (effect instanceof Effect.Remind it) {
            send(Channel.REMINDERS, uetr, new Reminder(it.tier(), it.dueAt(), payment.attemptCount(), it.failure()));
        } else if (effect instanceof Effect.RaiseAlert it) {
            raise(
                    new Alert(it.kind(), uetr.toString(), Stored.line(it.summary()), now, Alert.Standing.RAISED, 1),
                    uetr);
        } else if (effect instanceof Effect.OpenDeadLetter it) {
            UUID id = deadLetters.open(payment, it);
            point(Channel.DEAD_LETTERS, uetr, id);
            if (it.kind() == DeadLetterKind.EXHAUSTED) {
                point(Channel.EXCEPTIONS, uetr, id);
            }
        } else if (effect instanceof Effect.CloseDeadLetter it) {
            deadLetters.close(uetr, it.kind());
        } else if (effect instanceof Effect.Resolve it) {
            resolve(
                    new Decisions.Ticket(it.order().decision(), it.order().item()),
                    it.refusal() == null ? Decision.Result.APPLIED : Decision.Result.REFUSED,
                    it.refusal());
        } else if (effect instanceof Effect.Correct it) {
            corrections.put(uetr, it.correction());
        } else {
            throw new IllegalArgumentException("No way to store " + effect.getClass());
        }
    }

    UUID refused(Original message, Refusal refusal) {
        Refusal.Claim claim = refusal.claim();
        UUID id = deadLetters.open(message, refusal);
        point(Channel.DEAD_LETTERS, claim.uetr(), id);
        if (!claim.isReport()) {
            send(
                    Channel.REFUSALS,
                    claim.uetr(),
                    new RefusalNotice(
                            id,
                            refusal.kind(),
                            DeadLetter.Standing.OPEN,
                            Stored.line(refusal.error()),
                            message.origin(),
                            Objects.toString(claim.key(), null),
                            Objects.toString(claim.uetr(), null),
                            null));
        }
        return id;
    }

    void closedMessage(DeadLetter letter, String resolution, @Nullable Uetr payment) {
        if (letter.subject() == DeadLetter.Subject.MESSAGE) {
            send(
                    Channel.REFUSALS,
                    letter.uetr(),
                    new RefusalNotice(
                            letter.id(),
                            letter.kind(),
                            DeadLetter.Standing.CLOSED,
                            letter.error(),
                            letter.original().origin(),
                            letter.key(),
                            Objects.toString(payment != null ? payment : letter.uetr(), null),
                            resolution));
        }
    }

    void resolve(Decisions.Ticket ticket, Decision.Result result, @Nullable String reason) {
        resolved.add(new Resolved(ticket, result, reason));
    }

    /** @param uetr null for an alert about a condition, which has a pace of its own */
    void raise(Alert alert, @Nullable Uetr uetr) {
        alerts.add(Stored.json(alert));
        send(Channel.ALERTS, uetr, alert);
        outbox.add(new Outgoing(Channel.WEBHOOK, uetr, null, Stored.json(alert), uetr == null ? null : alert.kind()));
    }

    Set<Channel> channels() {
        return outbox.stream().map(Outgoing::channel).collect(Collectors.toSet());
    }

    Stream<DeadLetterKind> refusedKinds() {
        return deadLetters.refusedKinds();
    }

    void write(JdbcClient jdbc, Instant now) {
        new Bulk<>(corrections.entrySet())
                .column(Map.Entry::getKey)
                .bytes(it -> Payload.of(it.getValue().document()))
                .column(it -> it.getValue().reference())
                .column(it -> it.getValue().creditorAgent())
                .run(jdbc, """
                        update instructions i set document = n.document, reference = n.reference, creditor_agent = n.agent
                        from unnest(?::uuid[], ?, ?, ?) n (uetr, document, reference, agent) where i.uetr = n.uetr""");
        deadLetters.write(jdbc, now);
        new Bulk<>(resolved)
                .column(it -> it.ticket().decision())
                .column(it -> it.ticket().item())
                .column(Resolved::result)
                .column(it -> it.reason() == null ? null : Stored.line(it.reason()))
                .run(jdbc, """
                        update decision_items i set result = n.result, reason = n.reason
                        from unnest(?::uuid[], ?::integer[], ?, ?) n (decision, number, result, reason)
                        where i.decision = n.decision and i.number = n.number""");
        new Bulk<>(alerts).column(it -> it).run(jdbc, "insert into alerts (alert) select * from unnest(?)");
        new Bulk<>(outbox)
                .column(Outgoing::channel)
                .column(it -> now)
                .column(Outgoing::uetr)
                .column(Outgoing::deadLetter)
                .column(Outgoing::body)
                .column(Outgoing::pacedAs)
                .run(jdbc, """
                        insert into outbox (channel, at, uetr, dead_letter, body, paced_as)
                        select * from unnest(?, ?::timestamptz[], ?::uuid[], ?::uuid[], ?, ?)""");
    }

    private void send(Channel channel, @Nullable Uetr uetr, Object body) {
        outbox.add(new Outgoing(channel, uetr, null, Stored.json(body), null));
    }

    private void point(Channel channel, @Nullable Uetr uetr, UUID deadLetter) {
        outbox.add(new Outgoing(channel, uetr, deadLetter, null, null));
    }
}
