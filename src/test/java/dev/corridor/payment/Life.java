package dev.corridor.payment;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.stream.Stream;

/** One payment on a test clock. It does for {@link Lifecycle} what the ledger, the lanes and the alarms do. */
final class Life {
    static final Instant START = Instant.parse("2027-01-04T09:00:00Z");
    static final Uetr UETR = Uetr.parse("eb6305c9-1f7f-49de-aed0-16487c27b42d");
    static final Money MONEY = new Money(new BigDecimal("120000"), Currency.getInstance("USD"));

    final List<Event> events = new ArrayList<>();
    final List<Effect> effects = new ArrayList<>();
    Policy policy;
    Payment payment;
    Instant now = START;

    Life(Policies policy) {
        this(policy, null);
    }

    Life(Policies policy, Instant sendBy) {
        this.policy = policy.build();
        take(Lifecycle.admit(
                new Terms(UETR, new IdempotencyKey("meridian-000451"), MONEY, sendBy), "northgate", "core", now));
    }

    Life apply(Fact fact) {
        take(Lifecycle.apply(payment, fact, policy, now));
        return this;
    }

    private void take(Transition transition) {
        payment = transition.payment();
        events.addAll(transition.events());
        effects.addAll(transition.effects());
    }

    Life at(long second) {
        now = START.plusSeconds(second);
        return this;
    }

    Life after(long seconds) {
        now = now.plusSeconds(seconds);
        return this;
    }

    /** Goes to the time of the next step, and rings its alarm. */
    Life whenDue() {
        now = Times.later(now, payment.agenda().dueAt());
        return wake();
    }

    Life wake() {
        return apply(new Fact.Woken());
    }

    Life send() {
        return apply(new Fact.TurnToSend(attempt -> Payload.of("{}")));
    }

    Life answer(Answer answer) {
        return apply(answered(payment.latestAttempt(), answer));
    }

    Fact answered(Attempt attempt, Answer answer) {
        return new Fact.Answered(attempt, answer, Classifier.classify(UETR, answer, policy.failures()));
    }

    Life timeOut() {
        return after(30).answer(silence(Answer.Silence.Cause.TIMEOUT));
    }

    /** Puts both questions now; the settlement account shows these debits. */
    Life ask(Answer status, Debit... debits) {
        return ask(status, new Findings.Account(http(200), List.of(debits)));
    }

    Life ask(Answer status, Findings.Account account) {
        apply(new Fact.TurnToAsk());
        return apply(new Fact.Asked(new Findings(payment.latestAttempt(), now, status, account)));
    }

    Life report(String status) {
        return apply(new Fact.Reported(status(status), "northgate", Payload.EMPTY, Fact.Reported.Weight.FULL));
    }

    Life debit(Debit debit) {
        return apply(new Fact.Debited(debit, "northgate", Payload.EMPTY));
    }

    State state() {
        return payment.state();
    }

    long dueSecond() {
        return Duration.between(START, payment.agenda().dueAt()).toSeconds();
    }

    List<Long> sendSeconds() {
        return events.stream()
                .filter(event -> event.type() == Event.Type.SENT)
                .map(event -> Duration.between(START, event.at()).toSeconds())
                .toList();
    }

    /** As "KIND reason". */
    List<String> openDeadLetters() {
        List<String> open = new ArrayList<>();
        for (Effect effect : effects) {
            if (effect instanceof Effect.OpenDeadLetter letter) {
                open.add(letter.kind() + " " + letter.reason());
            } else if (effect instanceof Effect.CloseDeadLetter letter) {
                open.removeIf(it -> it.startsWith(letter.kind() + " "));
            }
        }
        return open;
    }

    List<State> outcomes() {
        return all(Effect.Announce.class).map(Effect.Announce::state).toList();
    }

    List<AlertKind> alerts() {
        return all(Effect.RaiseAlert.class).map(Effect.RaiseAlert::kind).toList();
    }

    <T extends Effect> Stream<T> all(Class<T> type) {
        return effects.stream().filter(type::isInstance).map(type::cast);
    }

    /** Written as "ACSC", "RJCT AC01" or "RJCT AC01 #2", where 2 is the attempt. */
    static Status status(String text) {
        String[] parts = text.split(" ?#", -1);
        String[] codes = parts[0].split(" ", -1);
        return new Status(
                UETR,
                codes[0],
                codes.length > 1 ? codes[1] : null,
                null,
                parts.length > 1 ? Integer.valueOf(parts[1]) : null,
                false);
    }

    static Answer says(String status) {
        return new Answer.Response(status.equals("NOT_FOUND") ? 404 : 200, status(status), Payload.of(status), null);
    }

    static Answer http(int code) {
        return new Answer.Response(code, null, Payload.EMPTY, null);
    }

    static Answer silence(Answer.Silence.Cause cause) {
        return Answer.Silence.of(cause, new IOException(), cause.name());
    }

    static Debit booked(String id, String amount) {
        return new Debit(id, UETR, new BigDecimal(amount), "USD", false);
    }
}
