package dev.corridor.embedded;

import org.jspecify.annotations.Nullable;

/** The machine does not let the hub start. The message is one line for a person. */
public final class CannotStart extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CannotStart(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
