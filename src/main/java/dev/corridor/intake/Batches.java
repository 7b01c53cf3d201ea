package dev.corridor.intake;

import dev.corridor.format.Parcel;
import dev.corridor.ledger.Original;
import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Excerpt;
import dev.corridor.payment.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Admits a file's payments, each with a result of its own. Doing it again, after a crash or by mistake, pays nothing twice. */
public final class Batches {
    public enum Verdict {
        NEW,
        DUPLICATE,
        CONFLICT,
        INVALID
    }

    public record Result(
            Verdict result, @Nullable String uetr, @Nullable String error) {}

    private static final int PAYMENTS_PER_COMMIT = 1_000;

    private final Reception reception;

    public Batches(Reception reception) {
        this.reception = reception;
    }

    /**
     * @param refused hears of each payment that is not admitted
     * @throws Refusal where the file as a whole cannot be read; nothing is then admitted
     */
    public List<Result> admit(Original file, BiConsumer<Arrival, Refusal> refused) {
        List<Result> results = new ArrayList<>();
        List<Arrival> waiting = new ArrayList<>();
        Parcel.split(file.body(), item -> {
            waiting.add(Arrival.partOf(file, item, results.size() + waiting.size() + 1));
            if (waiting.size() == PAYMENTS_PER_COMMIT) {
                store(waiting, results, refused);
            }
        });
        store(waiting, results, refused);
        return results;
    }

    private void store(List<Arrival> waiting, List<Result> results, BiConsumer<Arrival, Refusal> refused) {
        reception.storeAhead(waiting);
        for (Arrival payment : waiting) {
            try {
                Verdict verdict = reception.store(payment) ? Verdict.NEW : Verdict.DUPLICATE;
                results.add(new Result(
                        verdict,
                        reception.submission(payment).instruction().uetr().toString(),
                        null));
            } catch (Refusal refusal) {
                refused.accept(payment, refusal);
                Verdict verdict = refusal.kind() == DeadLetterKind.CONFLICT ? Verdict.CONFLICT : Verdict.INVALID;
                results.add(new Result(
                        verdict, Objects.toString(refusal.claim().uetr(), null), Excerpt.of(refusal.error(), 300)));
            }
        }
        waiting.clear();
    }
}
