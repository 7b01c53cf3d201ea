package dev.corridor.api;

import dev.corridor.payment.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Slows the guessing of passwords: after a few wrong ones, a name takes one try for each pause, and the pause doubles. */
final class Guesses {
    private static final int FREE = 3;
    /** Short, since anyone can make a name wait, and its owner may be needed at once. */
    private static final Duration LONGEST = Duration.ofSeconds(30);
    /** Unknown names are slowed too, or the pause would show which names exist. They share this many counts. */
    private static final int STRANGERS = 4096;

    private record Run(int tries, Instant next) {}

    private final Map<String, Run> runs = new HashMap<>();

    /** Counts the try before it is judged, so that tries side by side gain nothing. */
    synchronized boolean mayTry(String name, boolean known, Instant now) {
        String key = known ? name : "?" + Math.floorMod(name.hashCode(), STRANGERS);
        Run run = runs.getOrDefault(key, new Run(0, now));
        if (now.isBefore(run.next())) {
            return false;
        }
        int tries = run.tries() + 1;
        Duration pause = tries < FREE ? Duration.ZERO : Duration.ofSeconds(2L << Math.min(tries - FREE, 10));
        runs.put(key, new Run(tries, Times.earlier(now.plus(pause), now.plus(LONGEST))));
        return true;
    }

    synchronized void wasRight(String name) {
        runs.remove(name);
    }
}
