package dev.corridor.payment;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A payment while {@link Lifecycle} changes it. Entering a state writes the trail and tells the sender. */
final class Draft {
    static final String HUB = "corridor";

    final Terms terms;
    final String correspondent;
    final Instant now;

    Agenda agenda;
    Attempts attempts;
    Evidence evidence;

    @Nullable
    Failure failure;

    @Nullable
    Watch watch;

    private final List<Event> events = new ArrayList<>();
    private final List<Effect> effects = new ArrayList<>();
    private final int earlierEvents;
    private State state;
    private int outcomes;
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

    /** Leaves the present state, closing the dead letter that it had opened. */
    void enter(State next, @Nullable String reason) {
        if (next == state) {
            return;
        }
        if (!lastEventIsCause) {
            note(Event.Type.CONCLUDED, "now " + next);
        }
        DeadLetterKind open = openDeadLetter();
        Event cause = events.remove(events.size() - 1);
        state = next;
        heard(cause.type(), cause.actor(), cause.detail(), cause.payload());
        lastEventIsCause = false;
        agenda = Agenda.NOTHING;
        watch = null;
        if (next.isOutcome()) {
            effects.add(new Effect.Announce(++outcomes, next, reason));
        }
        if (open != null) {
            record(new Effect.CloseDeadLetter(open), Event.Type.DEAD_LETTER_CLOSED, open + ": now " + next);
        }
    }

    void openDeadLetter(DeadLetterKind kind, String reason, String error) {
        record(new Effect.OpenDeadLetter(kind, reason, error), Event.Type.DEAD_LETTER_OPENED, kind + ": " + error);
    }

    void alert(AlertKind kind, String what) {
        effects.add(new Effect.RaiseAlert(kind, terms.money() + " to " + correspondent + " " + what));
    }

    void cause(Effect effect) {
        effects.add(effect);
    }

    Transition finish() {
        Progress progress = new Progress(attempts, failure, watch, evidence, earlierEvents + events.size(), outcomes);
        return new Transition(
                new Payment(terms, correspondent, state, agenda, progress), List.copyOf(events), List.copyOf(effects));
    }

    private void record(Effect effect, Event.Type type, String detail) {
        effects.add(effect);
        note(type, detail);
        lastEventIsCause = false;
    }

    private @Nullable DeadLetterKind openDeadLetter() {
        return switch (state) {
            case FAILED -> DeadLetterKind.EXHAUSTED;
            case REJECTED -> DeadLetterKind.REJECTED;
            default -> watch != null && watch.escalated() ? DeadLetterKind.UNRESOLVED : null;
        };
    }
}
