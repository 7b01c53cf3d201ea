package dev.corridor.payment;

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

    @Override
    public String toString() {
        return value;
    }
}
