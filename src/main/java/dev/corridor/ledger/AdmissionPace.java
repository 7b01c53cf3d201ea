package dev.corridor.ledger;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/**
 * Keeps a burst from outrunning one lane while the processors are saturated. A payment that is claimed in the commit that
 * admits it costs the database a quarter less than one that has to wait there, so giving way pays the burst sooner.
 */
final class AdmissionPace {
    /** So that intake keeps a thousand payments a second or so, however far behind the lane is. */
    static final Duration WAIT_PER_PAYMENT = Duration.ofMillis(1);

    static final Duration LONGEST_WAIT = Duration.ofMillis(500);
    private static final Duration STEP = Duration.ofMillis(5);

    /** Asking the lane takes longer than admitting a payment. */
    private static final int PAYMENTS_PER_LOOK = 32;

    private final BooleanSupplier saturated;
    private final Consumer<Duration> pause;
    private final AtomicInteger uncommitted = new AtomicInteger();
    private final AtomicInteger untilNextLook = new AtomicInteger();
    private final AtomicLong creditNanos = new AtomicLong(LONGEST_WAIT.toNanos());
    private volatile IntSupplier room = () -> Integer.MAX_VALUE;
    private volatile boolean backlogged;

    AdmissionPace(BooleanSupplier saturated, Consumer<Duration> pause) {
        this.saturated = saturated;
        this.pause = pause;
    }

    void admitting(CompletableFuture<?> commit) {
        uncommitted.incrementAndGet();
        var unused = commit.whenComplete((admission, failure) -> uncommitted.decrementAndGet());
    }

    /** @param filled whether the claim used all its room, so that older payments may be waiting */
    void claimed(IntSupplier laneRoom, boolean filled) {
        room = laneRoom;
        backlogged = filled;
    }

    boolean isBacklogged() {
        return backlogged;
    }

    void awaitRoom() {
        long credit = creditNanos.updateAndGet(it -> Math.min(LONGEST_WAIT.toNanos(), it + WAIT_PER_PAYMENT.toNanos()));
        if (untilNextLook.decrementAndGet() > 0) {
            return;
        }
        while (credit > 0 && places() <= 0 && saturated.getAsBoolean()) {
            pause.accept(STEP);
            credit = creditNanos.addAndGet(-STEP.toNanos());
        }
        int places = places();
        untilNextLook.set(places > 0 ? Math.min(places, PAYMENTS_PER_LOOK) : PAYMENTS_PER_LOOK);
    }

    private int places() {
        return backlogged ? 0 : room.getAsInt() - uncommitted.get();
    }
}
