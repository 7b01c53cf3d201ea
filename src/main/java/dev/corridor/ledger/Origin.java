package dev.corridor.ledger;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a message came in.
 *
 * @param source the topic, queue, user or route
 * @param messageId what tells this message from others there, where partition and offset do not
 */
public record Origin(
        Via via,
        String source,
        @Nullable Integer partition,
        @Nullable Long offset,
        @Nullable String messageId) {

    public enum Via {
        KAFKA,
        JMS,
        REST,
        FILE,
        ROUTE
    }

    public static Origin of(Via via, String source, @Nullable String messageId) {
        return new Origin(via, source, null, null, messageId);
    }

    /** Who the trail says it came from. */
    public String actor() {
        return via == Via.REST ? source : via.name().toLowerCase(Locale.ROOT) + ":" + source;
    }
}
