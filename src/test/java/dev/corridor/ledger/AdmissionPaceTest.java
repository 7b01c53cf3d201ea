package dev.corridor.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionPaceTest {
    private Duration waited = Duration.ZERO;
    private Runnable meanwhile = () -> {};
    private boolean saturated = true;
    private final AdmissionPace pace = new AdmissionPace(() -> saturated, time -> {
        waited = waited.plus(time);
        meanwhile.run();
    });

    @Test
    void intakeWaitsOnceItHasFilledTheLanesRoom() {
        pace.claimed(() -> 40, false);
        CompletableFuture<Admission> commit = new CompletableFuture<>();
        meanwhile = () -> commit.complete(Admission.NEW);
        for (int i = 0; i < 40; i++) {
            pace.awaitRoom();
            pace.admitting(commit);
        }
        assertThat(waited).isZero();

        pace.awaitRoom();
        assertThat(waited).isPositive().isLessThan(AdmissionPace.LONGEST_WAIT);
    }

    @Test
    void aStuckLaneOnlySlowsIntake() {
        pace.claimed(() -> 0, true);
        IntStream.range(0, 10_000).forEach(i -> pace.awaitRoom());
        assertThat(waited)
                .isCloseTo(
                        AdmissionPace.WAIT_PER_PAYMENT.multipliedBy(10_000), AdmissionPace.LONGEST_WAIT.plusMillis(10));
    }

    @Test
    void withProcessorsToSpareIntakeNeverWaits() {
        saturated = false;
        pace.claimed(() -> 0, true);
        IntStream.range(0, 10_000).forEach(i -> pace.awaitRoom());
        assertThat(waited).isZero();
    }
}
