package dev.corridor.payment;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came back from one call to a correspondent. */
public sealed interface Answer {

    /** One line for the trail. */
    String describe();

    /** The bank's own bytes. */
    Payload body();

    /** @param status the body, where it can be read as one */
    record Response(
            int httpCode,
            @Nullable Status status,
            Payload body,
            @Nullable Duration retryAfter) implements Answer {
        @Override
        public String describe() {
            return status == null ? "HTTP " + httpCode : status.describe();
        }
    }

    /** @param exceptionNames the fault's simple class name first, then every other name that a rule may know it by */
    record Silence(Cause cause, List<String> exceptionNames, String message) implements Answer {

        public enum Cause {
            /** No connection was made, so not a byte of the request left. */
            CONNECT,
            TIMEOUT,
            BROKEN
        }

        public static Silence of(Cause cause, Throwable fault, String message) {
            List<String> names = new ArrayList<>();
            for (Class<?> type = fault.getClass(); type != Throwable.class; type = type.getSuperclass()) {
                names.add(type.getSimpleName());
                names.add(type.getName());
            }
            return new Silence(cause, List.copyOf(names), Excerpt.of(message, 300));
        }

        @Override
        public String describe() {
            return message;
        }

        @Override
        public Payload body() {
            return Payload.EMPTY;
        }
    }
}
