package dev.corridor.console;

import dev.corridor.ledger.DeadLetter;
import dev.corridor.ledger.DeadLetters;
import dev.corridor.ledger.Page;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** The list of dead letters. */
public record Letters(
        Asked query,
        List<DeadLetters.Group> causes,
        Page<DeadLetter> entries,
        Set<String> correspondents,
        Instant now) {
    public long matching() {
        return causes.stream().mapToLong(DeadLetters.Group::count).sum();
    }

    public boolean areOpen() {
        return !query.text("status").equalsIgnoreCase("CLOSED");
    }
}
