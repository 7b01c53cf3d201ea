package dev.corridor.payment;

import java.util.Optional;
import java.util.regex.Pattern;

/** The sender's name for a payment. It travels in an HTTP header, so it is plain ASCII. */
public record IdempotencyKey(String value) {
    private static final Pattern FORM = Pattern.compile("[ -~]{1,255}");

    public IdempotencyKey {
        value = value.strip();
        if (!FORM.matcher(value).matches()) {
            throw new IllegalArgumentException("must be 1 to 255 printable ASCII characters");
        }
    }

    public static Optional<IdempotencyKey> tryParse(String text) {
        return Optional.of(text.strip()).filter(FORM.asMatchPredicate()).map(IdempotencyKey::new);
    }

    @Override
    public String toString() {
        return value;
    }
}
