package dev.corridor.payment;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The rules for when to ask about an UNKNOWN or ACCEPTED payment, and when to call a person. */
final class Watching {
    private static final Duration SLOWEST = Duration.ofHours(1);
    /** Beyond the questions' own timeouts, before another node takes over from one that died while asking. */
    private static final Duration ASKING_GRACE = Duration.ofSeconds(5);

    private final Draft payment;
    private final Policy policy;
    private final InquiryPolicy inquiry;

    Watching(Draft payment, Policy policy) {
        this.payment = payment;
        this.policy = policy;
        this.inquiry = policy.inquiry();
    }

    void doubt() {
        if (!payment.is(State.UNKNOWN)) {
            payment.enter(State.UNKNOWN, payment.failure == null ? null : payment.failure.reason());
            begin(inquiry.escalateAfter());
        }
        askAt(payment.now);
    }

    void accept() {
        if (!payment.is(State.ACCEPTED)) {
            payment.enter(State.ACCEPTED, null);
            begin(inquiry.settleWithin());
            askAt(payment.now.plus(inquiry.interval()));
        }
    }

    /** Holds the payment for the asker, so that no other node asks at the same time. */
    void beginAsking() {
        if (payment.agenda.isDue(Agenda.Step.ASK, payment.now)) {
            Duration asking = policy.timeout().multipliedBy(inquiry.sources().size());
            payment.agenda =
                    new Agenda(Agenda.Step.ASK, payment.now.plus(asking).plus(ASKING_GRACE), payment.agenda.deadline());
        }
    }

    void askAgainLater() {
        Watch watch = requireNonNull(payment.watch);
        if (watch.escalated() || payment.is(State.ACCEPTED)) {
            watch = new Watch(watch.since(), watch.slowdowns() + 1, watch.escalated());
            payment.watch = watch;
        }
        Instant now = payment.now;
        Instant slowed = now.plus(new Backoff.Exponential(inquiry.interval(), 2).after(watch.slowdowns() + 1));
        askAt(Times.later(now.plus(inquiry.interval()), Times.earlier(slowed, now.plus(SLOWEST))));
    }

    /** Proof is possible from the end of the window, so a question is due then at the latest. */
    void askAgainBy(Instant windowEnd) {
        askAgainLater();
        askAt(Times.earlier(Times.later(windowEnd.plusMillis(1), payment.now), payment.agenda.dueAt()));
    }

    void askAt(Instant time) {
        Instant deadline = payment.agenda.deadline();
        boolean possible = inquiry.canAsk() && payment.attempts.count() > 0;
        payment.agenda = possible ? new Agenda(Agenda.Step.ASK, time, deadline) : new Agenda(null, null, deadline);
    }

    void escalateIfOverdue() {
        if (!payment.isPastDeadline()) {
            return;
        }
        String waited =
                Times.words(Duration.between(requireNonNull(payment.watch).since(), payment.now)
                        .truncatedTo(ChronoUnit.SECONDS));
        Failure failure = payment.failure;
        if (payment.is(State.ACCEPTED)) {
            escalate("unsettled", "accepted " + waited + " ago, and still not settled");
        } else if (payment.evidence.showsDebit() || failure == null) {
            escalate("debit-mismatch", "the account shows a debit under its UETR that does not match it");
        } else {
            escalate(failure.reason(), "no proof either way after " + waited + "; last failure: " + failure.error());
        }
    }

    void escalate(String reason, String error) {
        Watch watch = requireNonNull(payment.watch);
        if (!watch.escalated()) {
            payment.watch = new Watch(watch.since(), watch.slowdowns(), true);
            payment.agenda = new Agenda(payment.agenda.step(), payment.agenda.dueAt(), null);
            payment.openDeadLetter(DeadLetterKind.UNRESOLVED, reason, error);
            payment.alert(AlertKind.PAYMENT_UNRESOLVED, "may have been paid: " + error);
        }
    }

    private void begin(Duration patience) {
        payment.turnToLatestAttempt();
        payment.watch = new Watch(payment.now, 0, false);
        payment.agenda = new Agenda(null, null, payment.now.plus(patience));
    }
}
