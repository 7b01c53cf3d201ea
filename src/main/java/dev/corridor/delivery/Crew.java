package dev.corridor.delivery;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs every task without waiting for another, on as few threads as that takes. A cached pool would wake a thread for
 * each task of a burst. Here one is woken at a time, and those that finish take what is left.
 */
final class Crew implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(Crew.class);
    private static final Executor IN_A_SECOND = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run);

    static {
        // The timer starts its thread on first use, which must not be when no thread can be had.
        IN_A_SECOND.execute(() -> {});
    }

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean oneIsComing = new AtomicBoolean();
    private final Executor threads;

    Crew(Executor threads) {
        this.threads = threads;
    }

    static Crew named(String name) {
        AtomicInteger numbers = new AtomicInteger();
        return new Crew(Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, name + "-" + numbers.incrementAndGet());
            thread.setDaemon(true);
            thread.setContextClassLoader(Crew.class.getClassLoader());
            return thread;
        }));
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        callForHelp();
    }

    private void callForHelp() {
        if (!tasks.isEmpty() && oneIsComing.compareAndSet(false, true)) {
            summon();
        }
    }

    private void summon() {
        try {
            threads.execute(this::work);
        } catch (OutOfMemoryError noThread) {
            LOG.warn("A lane cannot get another thread; lower its concurrency: {}", noThread.getMessage());
            IN_A_SECOND.execute(this::summon);
        }
    }

    private void work() {
        oneIsComing.set(false);
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            callForHelp();
            task.run();
        }
    }
}
