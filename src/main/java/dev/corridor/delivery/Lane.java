package dev.corridor.delivery;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;

/**
 * One correspondent's share of the hub. It claims no more than it can start at once, so its backlog stays in the
 * ledger, and a slow bank ties up its own threads only.
 */
final class Lane<W> {
    private final int width;
    private final Function<IntSupplier, CompletableFuture<List<W>>> claim;
    private final Consumer<W> worker;
    private final ExecutorService threads;
    private final AtomicInteger busy = new AtomicInteger();
    private boolean open = true;
    private boolean rung;
    private boolean claiming;

    Lane(String name, int width, Function<IntSupplier, CompletableFuture<List<W>>> claim, Consumer<W> worker) {
        this.width = width;
        this.claim = claim;
        this.worker = worker;
        AtomicInteger numbers = new AtomicInteger();
        this.threads = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, name + "-" + numbers.incrementAndGet());
            thread.setDaemon(true);
            thread.setContextClassLoader(Lane.class.getClassLoader());
            return thread;
        });
    }

    /** The ledger may have work. */
    synchronized void ring() {
        rung = true;
        claimIfThereIsRoom();
    }

    /** Claims nothing more. */
    synchronized void close() {
        open = false;
    }

    /** Waits for what is under way: cutting a send short would make its payment UNKNOWN. */
    synchronized void awaitIdle() throws InterruptedException {
        while (claiming || busy.get() > 0) {
            wait();
        }
        threads.shutdown();
    }

    private void claimIfThereIsRoom() {
        if (open && rung && !claiming && busy.get() < width) {
            rung = false;
            claiming = true;
            // After a failed claim the sweep rings again.
            var unused = claim.apply(() -> width - busy.get())
                    .exceptionally(failure -> List.of())
                    .thenAccept(this::start);
        }
    }

    private synchronized void start(List<W> claimed) {
        claiming = false;
        busy.addAndGet(claimed.size());
        for (W work : claimed) {
            threads.execute(() -> {
                try {
                    worker.accept(work);
                } finally {
                    finished();
                }
            });
        }
        claimIfThereIsRoom();
        notifyAll();
    }

    private synchronized void finished() {
        busy.decrementAndGet();
        claimIfThereIsRoom();
        notifyAll();
    }
}
