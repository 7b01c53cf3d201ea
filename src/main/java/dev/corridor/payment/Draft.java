package dev.corridor.payment;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A payment while {@link Lifecycle} changes it. Entering a state writes the trail and tells the sender. */
final class Draft {
    static final String HUB = "corridor";

    final Instant now;

    Terms terms;
    String correspondent;
    Agenda agenda;
    Attempts attempts;
    Evidence evidence;

    @Nullable
    Failure failure;

    @Nullable
    Watch watch;

    @Nullable
    Intent intent;

    private final Instant receivedAt;
    private final Map<String, Change> corrections = new LinkedHashMap<>();
    private final List<Event> events = new ArrayList<>();
    private final List<Effect> effects = new ArrayList<>();
    final int earlierEvents;
    private State state;
    int outcomes;
    private boolean lastEventIsCause;

    Draft(Payment payment, Instant now) {
        this.terms = payment.terms();
        this.correspondent = payment.correspondent();
        this.now = now;
        this.state = payment.state();
        this.agenda = payment.agenda();
        this.attempts = payment.progress().attempts();
        this.evidence = payment.progress().evidence();
        this.failure = payment.progress().failure();
        this.watch = payment.progress().watch();
        this.intent = payment.progress().intent();
        this.receivedAt = payment.progress().receivedAt();
        noteCorrections(payment.progress().corrections());
        this.earlierEvents = payment.progress().events();
        this.outcomes = payment.progress().outcomes();
    }

    State state() {
        return state;
    }

    boolean is(State wanted) {
        return state == wanted;
    }

    boolean isPastDeadline() {
        return agenda.deadline() != null && now.isAfter(agenda.deadline());
    }

    /** Records a cause. If a change of state follows, it shows on this same line of the trail. */
    void heard(Event.Type type, String actor, String detail, Payload payload) {
        events.add(new Event(earlierEvents + events.size() + 1, now, type, state, actor, detail, payload));
        lastEventIsCause = true;
    }

    /** Records the hub's own reasoning, as a cause. */
    void note(Event.Type type, String detail) {
        heard(type, HUB, detail, Payload.EMPTY);
    }

    /** Records a line that no change of state may take for its own. */
    void record(Event.Type type, String actor, String detail) {
        heard(type, actor, detail, Payload.EMPTY);
        lastEventIsCause = false;
    }

    /** Leaves the present state, closing the dead letter that it had opened and ending any decision about that. */
    void enter(State next, @Nullable String reason) {
        if (next == state) {
            return;
        }
        if (!lastEventIsCause) {
            note(Event.Type.CONCLUDED, "now " + next);
        }
        DeadLetterKind open = ownDeadLetter();
        Event cause = events.remove(events.size() - 1);
        state = next;
        heard(cause.type(), cause.actor(), cause.detail(), cause.payload());
        lastEventIsCause = false;
        agenda = Agenda.NOTHING;
        watch = null;
        if (next.isOutcome()) {
            announce(reason);
        }
        if (open != null) {
            cause(new Effect.CloseDeadLetter(open));
            record(Event.Type.DEAD_LETTER_CLOSED, HUB, open + ": now " + next);
        }
        refuseIntent("the bank's answer has made it " + next + ", so nothing was sent or cancelled");
    }

    void announce(@Nullable String reason) {
        effects.add(new Effect.Announce(
                ++outcomes,
                state,
                reason,
                List.copyOf(corrections.values()),
                evidence.account().returns()));
    }

    void refuseIntent(String why) {
        if (intent != null) {
            record(Event.Type.DECISION_REFUSED, HUB, why);
            if (intent.order() != null) {
                cause(new Effect.Resolve(intent.order(), why));
            }
            intent = null;
        }
    }

    void correct(Correction correction) {
        terms = new Terms(terms.uetr(), terms.key(), terms.money(), correction.sendBy());
        correspondent = correction.correspondent();
        noteCorrections(correction.changes());
        cause(new Effect.Correct(correction));
    }

    boolean isCorrected(String field) {
        return corrections.containsKey(field);
    }

    /** A correction may have chosen another bank; the one to ask is the one that was sent to. */
    void turnToLatestAttempt() {
        if (attempts.latest() != null) {
            correspondent = attempts.latest().correspondent();
        }
    }

    void noteCorrections(List<Change> changes) {
        changes.forEach(change -> corrections.merge(
                change.field(), change, (first, next) -> new Change(first.field(), first.from(), next.to())));
    }

    void openDeadLetter(DeadLetterKind kind, String reason, String error) {
        cause(new Effect.OpenDeadLetter(kind, reason, error));
        record(Event.Type.DEAD_LETTER_OPENED, HUB, kind + ": " + error);
    }

    void alert(AlertKind kind, String what) {
        effects.add(new Effect.RaiseAlert(kind, terms.money() + " to " + correspondent + " " + what));
    }

    void cause(Effect effect) {
        effects.add(effect);
    }

    Transition finish() {
        Progress progress = new Progress(
                receivedAt,
                attempts,
                failure,
                watch,
                evidence,
                intent,
                List.copyOf(corrections.values()),
                earlierEvents + events.size(),
                outcomes);
        return new Transition(
                new Payment(terms, correspondent, state, agenda, progress), List.copyOf(events), List.copyOf(effects));
    }

    /** The kind of the entry that is open for as long as the present state lasts. */
    @Nullable
    DeadLetterKind ownDeadLetter() {
        return switch (state) {
            case FAILED -> DeadLetterKind.EXHAUSTED;
            case REJECTED -> DeadLetterKind.REJECTED;
            default -> watch != null && watch.escalated() ? DeadLetterKind.UNRESOLVED : null;
        };
    }
}
