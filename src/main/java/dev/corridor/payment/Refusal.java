package dev.corridor.payment;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Why a message cannot become a payment, or count as a report. Trying again will not help. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** One thing wrong, such as {@code creditor.agent} "is required". */
    public record Flaw(String field, String message) {}

    private final DeadLetterKind kind;
    private final transient List<Flaw> flaws;
    private final transient @Nullable Uetr uetr;

    public Refusal(DeadLetterKind kind, String message, @Nullable Uetr uetr) {
        this(kind, message, uetr, List.of());
    }

    private Refusal(DeadLetterKind kind, String message, @Nullable Uetr uetr, List<Flaw> flaws) {
        super(message, null, false, false);
        this.kind = kind;
        this.flaws = List.copyOf(flaws);
        this.uetr = uetr;
    }

    public static Refusal malformed(String message) {
        return new Refusal(DeadLetterKind.MALFORMED, message, null);
    }

    public static Refusal invalid(List<Flaw> flaws, @Nullable Uetr uetr) {
        String message =
                flaws.stream().map(flaw -> flaw.field() + " " + flaw.message()).collect(Collectors.joining("; "));
        return new Refusal(DeadLetterKind.INVALID, message, uetr, flaws);
    }

    public DeadLetterKind kind() {
        return kind;
    }

    public String error() {
        return requireNonNull(getMessage());
    }

    public List<Flaw> flaws() {
        return flaws;
    }

    /** The UETR that the message claimed, where it could be read. */
    public @Nullable Uetr uetr() {
        return uetr;
    }
}
