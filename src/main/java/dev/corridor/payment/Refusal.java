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
    private final transient Claim claim;

    /** What the message said it was, as far as that could be read. */
    public record Claim(
            boolean isReport, @Nullable Uetr uetr, @Nullable IdempotencyKey key) {
        public static final Claim NONE = new Claim(false, null, null);

        public static Claim of(Instruction payment) {
            return new Claim(false, payment.uetr(), payment.key());
        }
    }

    public Refusal(DeadLetterKind kind, String message, Claim claim) {
        this(kind, message, claim, List.of());
    }

    private Refusal(DeadLetterKind kind, String message, Claim claim, List<Flaw> flaws) {
        super(message, null, false, false);
        this.kind = kind;
        this.flaws = List.copyOf(flaws);
        this.claim = claim;
    }

    public static Refusal malformed(String message) {
        return new Refusal(DeadLetterKind.MALFORMED, message, Claim.NONE);
    }

    public static Refusal invalid(String field, String message) {
        return invalid(List.of(new Flaw(field, message)));
    }

    public static Refusal invalid(List<Flaw> flaws) {
        String message =
                flaws.stream().map(flaw -> flaw.field() + " " + flaw.message()).collect(Collectors.joining("; "));
        return new Refusal(DeadLetterKind.INVALID, message, Claim.NONE, flaws);
    }

    public Refusal of(Claim claimed) {
        return new Refusal(kind, error(), claimed, flaws);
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

    public Claim claim() {
        return claim;
    }
}
