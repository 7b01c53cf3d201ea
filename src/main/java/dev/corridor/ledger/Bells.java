package dev.corridor.ledger;

import dev.corridor.payment.Agenda;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Tells this node's lanes and outbox that the ledger has work for them. A missed ring costs only time. */
public final class Bells {
    public sealed interface Bell permits Lane, Channel {}

    public record Lane(String correspondent, Agenda.Step step) implements Bell {}

    private final Map<Bell, Runnable> listeners = new ConcurrentHashMap<>();

    /** The listener runs on the ledger's own thread, and must not block. */
    public void listen(Bell bell, Runnable listener) {
        listeners.put(bell, listener);
    }

    public void ignore(Bell bell) {
        listeners.remove(bell);
    }

    void ring(Bell bell) {
        listeners.getOrDefault(bell, () -> {}).run();
    }

    void ringAfter(Bell bell, Duration delay) {
        CompletableFuture.delayedExecutor(delay.toMillis() + 1, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> ring(bell));
    }
}
