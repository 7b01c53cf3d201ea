package dev.corridor.ledger;

import dev.corridor.ledger.commit.GroupCommitter;
import dev.corridor.ledger.commit.UnitOfWork;
import dev.corridor.ledger.decisions.DecisionCommand;
import dev.corridor.ledger.decisions.DecisionWriter;
import dev.corridor.ledger.restore.CommitCounter;
import dev.corridor.ledger.restore.KafkaPositions;
import dev.corridor.ledger.restore.LedgerPosition;
import dev.corridor.ledger.restore.RestoreRepository;
import dev.corridor.payment.bank.Composer;
import dev.corridor.payment.bank.Outcome;
import dev.corridor.payment.lifecycle.Eligibility;
import dev.corridor.payment.lifecycle.Fact;
import dev.corridor.payment.lifecycle.Transition;
import dev.corridor.payment.model.Refusal;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.policy.Correspondents;
import dev.corridor.payment.policy.Policy;
import dev.corridor.payment.progress.Payment;
import dev.corridor.payment.progress.Schedule;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Every change to the ledger. Each call joins the next shared commit, and its future completes once that commit is
 * durable, or fails with {@link LedgerUnavailable}. Calls take effect in the order in which they are made, with two
 * exceptions: claims to send come last in their commit, and answers that say "paid" have commits of their own.
 */
public final class Ledger implements AutoCloseable {
    private static final Duration BRIEF = Duration.ofNanos(3_000);

    /** Nothing waits for an answer that says "paid", except a lane that needs its place. */
    private static final Duration WHILE_NO_LANE_WAITS = Duration.ofNanos(25_000);

    private final GroupCommitter commits;
    private final GroupCommitter settlements;
    private final GroupCommitter.Database database;
    private final Correspondents correspondents;
    private final WorkSignals signals;
    private final Composer composer;

    /** Only the thread of {@code commits} uses it. */
    private final QueueHeads heads = new QueueHeads();

    private final Map<String, AdmissionPace> paces = new ConcurrentHashMap<>();
    private final ProcessorLoad load = new ProcessorLoad();
    private final Map<String, PriorityShare> shares = new ConcurrentHashMap<>();

    /** @param composer makes an attempt's bytes of a payment's document, so that the trail holds exactly what is sent */
    public Ledger(
            JdbcClient jdbc,
            TransactionTemplate transactions,
            LedgerRules rules,
            Composer composer,
            WorkSignals signals,
            List<CommitListener> listeners) {
        this.correspondents = rules.correspondents();
        this.composer = composer;
        this.signals = signals;
        RestoreRepository restores = new RestoreRepository(jdbc, transactions, signals);
        this.database = new GroupCommitter.Database(
                transactions,
                () -> new UnitOfWork(jdbc, rules),
                changes -> changes.publish(signals, listeners),
                new CommitCounter(),
                positions -> restores.detect(positions, "it lacks a commit that this hub made"),
                new AtomicBoolean(true));
        this.commits = new GroupCommitter("ledger", database, () -> BRIEF);
        this.settlements = new GroupCommitter(
                "ledger-settlements",
                database,
                () -> paces.values().stream().anyMatch(AdmissionPace::isBacklogged) ? BRIEF : WHILE_NO_LANE_WAITS);
    }

    /** Stores key, content and original bytes together, unless the key or the UETR is known. */
    public CompletableFuture<Admission> admit(Submission submission) {
        return admit(submission, unit -> unit.admit(submission));
    }

    /** As {@link #admit(Submission)}, for a caller that will show the new payment and should not have to read it back. */
    public CompletableFuture<Receipt> admitWithReceipt(Submission submission) {
        return admit(submission, unit -> {
            Admission admission = unit.admit(submission);
            return new Receipt(
                    admission,
                    admission == Admission.NEW
                            ? unit.changes()
                                    .transitionsOf(submission.instruction().uetr())
                            : List.of());
        });
    }

    /** @param transitions empty unless the payment is new */
    public record Receipt(Admission admission, List<Transition> transitions) {}

    /** For a caller that admits one payment after another without waiting for their commits. See {@link AdmissionPace}. */
    public void awaitRoomFor(String correspondent) {
        paceOf(correspondent).awaitRoom();
    }

    private AdmissionPace paceOf(String correspondent) {
        return paces.computeIfAbsent(
                correspondent,
                it -> new AdmissionPace(load::isSaturated, time -> LockSupport.parkNanos(time.toNanos())));
    }

    private <T> CompletableFuture<T> admit(Submission submission, Function<UnitOfWork, T> work) {
        CompletableFuture<T> admission = commits.submit(unit -> unit.expect(submission), work);
        paceOf(submission.correspondent()).admitting(admission);
        // A lane with room then claims it in the very commit that stores it.
        signals.signal(new WorkSignals.Lane(submission.correspondent(), Schedule.Step.SEND));
        return admission;
    }

    /** Keeps a message that did not become a payment, and gives its dead letter's id. */
    public CompletableFuture<UUID> refuse(OriginalMessage message, Refusal refusal) {
        return commits.submit(unit -> unit.expect(message), unit -> unit.refuse(message, refusal));
    }

    /** Gives the payment after the fact, or nothing where the UETR is unknown. */
    public CompletableFuture<Optional<Payment>> record(Uetr uetr, Fact fact) {
        return commits.submit(unit -> unit.expect(uetr), unit -> unit.applyIfKnownHere(uetr, fact));
    }

    /** For what came of a permit. Its payment has seldom changed since, and is read again only if it has. */
    public CompletableFuture<Optional<Payment>> record(Permit permit, Fact fact) {
        // "Paid" is most of the work, and the one answer that ends alike whatever news overtakes it.
        boolean paid = fact instanceof Fact.Answered it && it.classification().outcome() == Outcome.SETTLED;
        return (paid ? settlements : commits)
                .submit(
                        unit -> unit.expect(permit),
                        unit -> unit.apply(permit.terms().uetr(), fact));
    }

    /**
     * Records an attempt for payments that are due: those with high priority, and then half fresh and half retries where both wait.
     *
     * @param room how many at most; asked as late as possible, since room grows while the call waits
     * @param first which of the two gets the odd place
     */
    public CompletableFuture<List<Permit>> claimToSend(String correspondent, IntSupplier room, Schedule.Step first) {
        return claimToSend(correspondent, room, null, first);
    }

    /** @param clusterRate the most sends in a second from all nodes together; null for no limit */
    public CompletableFuture<List<Permit>> claimToSend(
            String correspondent, IntSupplier room, @Nullable Integer clusterRate, Schedule.Step first) {
        return commits.submitLast(unit -> {
            int free = room.getAsInt();
            List<Permit> permits = new Claims(unit, heads)
                    .toSend(
                            correspondent,
                            free,
                            clusterRate,
                            first,
                            shares.computeIfAbsent(correspondent, it -> new PriorityShare()),
                            composer);
            paceOf(correspondent).claimed(room, permits.size() == free);
            return permits;
        });
    }

    public CompletableFuture<List<Inquiry>> claimToAsk(String correspondent, IntSupplier room) {
        return commits.submit(unit -> {}, unit -> new Claims(unit, heads).toAsk(correspondent, room.getAsInt()));
    }

    /** Notes who wants the bank asked now, and gives the question; or nothing, where the rules allow none. */
    public CompletableFuture<Optional<Inquiry>> requestQuery(Uetr uetr, String actor) {
        return commits.submit(
                unit -> unit.expect(uetr),
                unit -> unit.apply(uetr, new Fact.QueryRequested(actor)).flatMap(payment -> {
                    Policy bank = correspondents.policyOf(payment.sentTo());
                    return Eligibility.objectionToQuery(payment, bank).isEmpty()
                            ? Optional.of(Inquiry.about(payment, bank, unit.now()))
                            : Optional.empty();
                }));
    }

    /** Carries out an item of a decision, if it is released and nobody has taken it. Its result is stored with the item. */
    public CompletableFuture<Boolean> carryOut(DecisionCommand command) {
        return commits.submit(unit -> unit.expect(command), unit -> new DecisionWriter(unit).carryOut(command));
    }

    public CompletableFuture<Boolean> cancelDecision(UUID decision, String actor) {
        return commits.submit(unit -> {}, unit -> new DecisionWriter(unit).cancel(decision, actor));
    }

    /** Wakes some of what is overdue, signals all work that waits, and says whether more is overdue. */
    public CompletableFuture<Boolean> sweep() {
        return commits.submit(unit -> {}, unit -> new Claims(unit, heads).sweep(correspondents.names()));
    }

    /** As a commit like any other, so that a ledger which has gone back in time is never marked as if it had not. */
    public CompletableFuture<Integer> mark(KafkaPositions.Progress progress) {
        return commits.submit(unit -> {}, unit -> KafkaPositions.write(unit, progress));
    }

    /** Covers every admission and dead letter that this node has been told is stored. */
    public LedgerPosition position() {
        if (commits.position().isEmpty()) {
            await(commits.submit(unit -> {}, unit -> true));
        }
        return commits.position().orElseThrow();
    }

    /** From now on, this node commits nothing to a ledger that lacks that position. */
    public void requirePosition(LedgerPosition position) {
        database.counter().inherit(position);
    }

    /** Whether the latest commit succeeded. */
    public boolean isAvailable() {
        return database.available().get();
    }

    /** Counts some of a restore's unfinished payments as possibly sent, and says how many. No other change is made meanwhile. */
    public int restoreSome() {
        UnitOfWork unit = database.batches().get();
        int count = database.transactions().execute(transaction -> RestoreRepository.reviewSome(unit));
        database.afterCommit().accept(unit.changes());
        return count;
    }

    /** For a caller that can do nothing else meanwhile: starts the next commit without waiting for company. */
    public void flush() {
        commits.flush();
    }

    /** Waits for a call's commit, and throws what it failed with. */
    public static <T> T await(CompletableFuture<T> call) {
        try {
            return call.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        commits.close();
        settlements.close();
    }
}
