package dev.corridor.ledger;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/** The load of the machine, or in a container of its share. */
final class ProcessorLoad {
    private static final double SATURATED = 0.8;

    /** The system counts in hundredths of a second, so a shorter sample says little. */
    private static final Duration SAMPLE = Duration.ofMillis(200);

    private long sampledAtNanos = System.nanoTime() - SAMPLE.toNanos();
    private boolean saturated;

    synchronized boolean isSaturated() {
        long sinceNanos = System.nanoTime() - sampledAtNanos;
        if (sinceNanos >= SAMPLE.toNanos()) {
            sampledAtNanos += sinceNanos;
            double load = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                    .getCpuLoad();
            // It covers the time since the last sample, so at the start of a burst it tells of the quiet before.
            saturated = load > SATURATED || sinceNanos > 10 * SAMPLE.toNanos();
        }
        return saturated;
    }
}
