package dev.corridor.ledger;

import org.jspecify.annotations.Nullable;

/** The database did not confirm a commit. The commit may still have happened, so every write is safe to repeat. */
public final class LedgerUnavailable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public LedgerUnavailable(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
