package dev.corridor.delivery;

import static java.util.Objects.requireNonNull;

import dev.corridor.payment.Uetr;
import java.net.URI;
import java.util.Locale;
import java.util.Map;

/**
 * How to reach one correspondent.
 *
 * @param addresses by call; {@code {uetr}} in one stands for the payment's
 * @param concurrency the most sends under way at once, and the most questions
 */
public record Link(String correspondent, Map<Call, String> addresses, int concurrency) {

    public enum Call {
        SEND,
        STATUS,
        DEBITS;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    URI address(Call call, Uetr uetr) {
        return URI.create(requireNonNull(addresses.get(call)).replace("{uetr}", uetr.toString()));
    }

    /** Addresses may hold keys. */
    @Override
    public String toString() {
        return correspondent;
    }
}
