package dev.corridor.ledger.commit;

import dev.corridor.ledger.LedgerUnavailable;
import dev.corridor.ledger.restore.CommitCounter;
import dev.corridor.ledger.restore.LedgerPosition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.transaction.support.TransactionTemplate;

/** One thread that gathers concurrent calls into one transaction, and answers each once it has committed. */
public final class GroupCommitter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GroupCommitter.class);

    private static final int MAX_CALLS_PER_COMMIT = 5_000;
    private static final int MAX_WAITING_CALLS = 100_000;
    private static final int MAX_COLLISIONS = 10;

    private static final Duration MAX_PAUSE = Duration.ofMillis(25);

    /** After the first call, or a busy hub would commit the first payment of each poll alone. */
    private static final Duration FOR_THE_REST_OF_A_POLL = Duration.ofMillis(2);

    /** Where more than these waited for the last commit, the next one waits for as many, and not for the first. */
    private static final int FEW_CALLERS = 4;

    /** How long a burst counts towards the rate of calls. */
    private static final Duration MEMORY = Duration.ofMillis(250);

    private final BlockingQueue<Call<?>> waiting = new LinkedBlockingQueue<>(MAX_WAITING_CALLS);
    private final Semaphore hurried = new Semaphore(0);
    private final UUID writer = UUID.randomUUID();
    private final Database database;
    private final Supplier<Duration> patience;
    private final Thread thread;
    private volatile boolean closed;

    /**
     * What all of a node's committing threads share.
     *
     * @param onRollback declares a restore, given the positions of which the ledger lacks one
     * @param available so that an outage is told once
     */
    public record Database(
            TransactionTemplate transactions,
            Supplier<UnitOfWork> batches,
            Consumer<ChangeSet> afterCommit,
            CommitCounter counter,
            Consumer<List<LedgerPosition>> onRollback,
            AtomicBoolean available) {}

    /** @param patience an idle hub commits at once, and a busy one waits this long for each call a second, so that a commit carries many */
    public GroupCommitter(String name, Database database, Supplier<Duration> patience) {
        this.patience = patience;
        this.database = database;
        this.thread = new Thread(this::run, name);
        thread.setDaemon(true);
        thread.start();
    }

    /** @param expectation names the rows that the work will need, so that all calls' rows are read at once */
    public <T> CompletableFuture<T> submit(Consumer<UnitOfWork> expectation, Function<UnitOfWork, T> work) {
        return enqueue(new Call<>(expectation, work, false, new CompletableFuture<>()));
    }

    /** For work that should see all else that its commit carries. */
    public <T> CompletableFuture<T> submitLast(Function<UnitOfWork, T> work) {
        return enqueue(new Call<>(unit -> {}, work, true, new CompletableFuture<>()));
    }

    private <T> CompletableFuture<T> enqueue(Call<T> call) {
        if (!waiting.offer(call) || (closed && waiting.remove(call))) {
            call.fail(new LedgerUnavailable(closed ? "The hub is stopping" : "The ledger is overloaded", null));
        }
        return call.result();
    }

    public Optional<LedgerPosition> position() {
        return database.counter().position(writer);
    }

    public void flush() {
        hurried.release();
    }

    private void run() {
        long lastNanos = System.nanoTime();
        long pauseNanos = 0;
        double recentCalls = 0;
        int flushes = 0;
        try {
            while (!closed || !waiting.isEmpty()) {
                Call<?> first = waiting.poll(250, TimeUnit.MILLISECONDS);
                if (first != null) {
                    long waitNanos = Math.max(
                            lastNanos + pauseNanos - System.nanoTime(),
                            Math.min(pauseNanos, FOR_THE_REST_OF_A_POLL.toNanos()));
                    int needed = flushes > FEW_CALLERS ? flushes : 1;
                    flushes = (hurried.tryAcquire(needed, waitNanos, TimeUnit.NANOSECONDS) ? needed : 0)
                            + hurried.drainPermits();

                    List<Call<?>> calls = new ArrayList<>(List.of(first));
                    waiting.drainTo(calls, MAX_CALLS_PER_COMMIT - 1);
                    calls.sort(Comparator.comparing(Call::last));
                    long nowNanos = System.nanoTime();
                    recentCalls = recentCalls * Math.exp((double) (lastNanos - nowNanos) / (double) MEMORY.toNanos())
                            + calls.size();
                    lastNanos = nowNanos;
                    double callsPerSecond = recentCalls * 1000 / (double) MEMORY.toMillis();
                    pauseNanos = Math.min(MAX_PAUSE.toNanos(), (long)
                            (callsPerSecond * (double) patience.get().toNanos()));
                    commit(calls);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void commit(List<Call<?>> calls) {
        try {
            commitDespiteCollisions(calls);
            if (!database.available().getAndSet(true)) {
                LOG.info("The ledger is back");
            }
        } catch (RuntimeException failure) {
            // The ledger's own SQL fails so only while a table or a permission is missing, which no call is to blame
            // for.
            if (LedgerUnavailable.isOutage(failure) || failure instanceof BadSqlGrammarException) {
                if (database.available().getAndSet(false)) {
                    LOG.error("The ledger is unavailable; nothing is acknowledged or sent: {}", failure.toString());
                }

                calls.forEach(call -> call.fail(
                        failure instanceof LedgerUnavailable
                                ? failure
                                : new LedgerUnavailable("The ledger is unavailable", failure)));
            } else if (calls.size() > 1) {
                // One call is at fault, and must not take the others with it.
                calls.forEach(call -> commit(List.of(call)));
            } else if (failure instanceof NotKnownHere) {
                LOG.warn(failure.getMessage());
                calls.get(0).fail(new LedgerUnavailable(String.valueOf(failure.getMessage()), null));
            } else {
                LOG.error("The ledger refused a change", failure);
                calls.get(0).fail(failure);
            }
        }
    }

    /** Another node may store the same key first, change a payment that was not read, or lock rows in another order. Reading again resolves each. */
    private void commitDespiteCollisions(List<Call<?>> calls) {
        for (int collisions = 0; ; collisions++) {
            UnitOfWork unit = database.batches().get();
            boolean collided = collisions > 0;
            List<Runnable> answers = new ArrayList<>(calls.size());
            List<LedgerPosition> positions = database.counter().positions();
            Optional<LedgerPosition> reached;
            try {
                reached = database.transactions().execute(transaction -> {
                    calls.forEach(call -> call.expectation().accept(unit));
                    unit.read(collided, positions);
                    if (unit.status().rolledBack() || unit.status().restoring()) {
                        return Optional.empty();
                    }
                    calls.forEach(call -> answers.add(call.perform(unit)));
                    unit.write();
                    return Optional.of(database.counter().count(writer, unit));
                });
            } catch (DuplicateKeyException | ConcurrencyFailureException collision) {
                if (collisions == MAX_COLLISIONS) {
                    throw collision;
                }
                continue;
            }
            if (unit.status().rolledBack()) {
                database.onRollback().accept(positions);
            }
            database.counter()
                    .confirm(reached.orElseThrow(() ->
                            new LedgerUnavailable("The ledger has gone back in time, and is being restored", null)));
            // Told first, so that the log has a step before the next one can begin.
            notifyListener(unit.changes());
            answers.forEach(Runnable::run);
            return;
        }
    }

    /** The commit stands whatever a listener does, and must not be taken for failed and run again. */
    private void notifyListener(ChangeSet changes) {
        try {
            database.afterCommit().accept(changes);
        } catch (RuntimeException e) {
            LOG.error("A listener to the ledger failed", e);
        }
    }

    @Override
    public void close() {
        closed = true;
        try {
            thread.join(Duration.ofSeconds(10).toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private record Call<T>(
            Consumer<UnitOfWork> expectation, Function<UnitOfWork, T> work, boolean last, CompletableFuture<T> result) {
        /** Does the work, and returns the answer to give after the commit. */
        Runnable perform(UnitOfWork unit) {
            T value = work.apply(unit);
            return () -> result.complete(value);
        }

        void fail(RuntimeException failure) {
            result.completeExceptionally(failure);
        }
    }
}
