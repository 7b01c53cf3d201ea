package dev.corridor.e2e;

import static dev.corridor.e2e.World.HUB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.corridor.embedded.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The shared hub, with its embedded servers, is killed and stopped. */
@Isolated
class RecoveryIT {

    @Test
    void afterKillInMidSendEachPaymentIsPaidOnce() throws Exception {
        Case waiting = Case.where("reject:AB06", "pay").byRest().reaches("WAITING");
        List<Case> backlog =
                Stream.generate(() -> Case.where().to("narrow")).limit(5).toList();
        Case paid = Case.where("lose-answer", "pay").to("narrow").byKafka().arrivesAtTheBank();
        backlog.forEach(Case::byJms);
        Case unpaid = Case.where("lose-request", "pay").byRest().arrivesAtTheBank();

        HUB.kill();
        HUB.start();

        assertThat(paid.ends("SETTLED", 1, 1).events("UNANSWERED")).hasSize(1);
        unpaid.ends("SETTLED", 2, 1);
        waiting.ends("SETTLED", 2, 1);
        backlog.forEach(payment -> payment.ends("SETTLED", 1, 1));
        Case.where().byKafka().ends("SETTLED", 1, 1);
    }

    @Test
    void sigtermLetsASendFinishAndStopsEverything() throws Exception {
        Case payment = Case.where("slow:3s").to("narrow").byRest().arrivesAtTheBank();

        assertThat(HUB.stop()).isZero();
        for (int port : List.of(World.DATABASE_PORT, World.BROKERS.kafkaPort, World.BROKERS.artemisPort)) {
            Ports.requireFree("127.0.0.1", port, "nothing");
        }
        HUB.start();

        assertThat(payment.ends("SETTLED", 1, 1).events("UNANSWERED")).isEmpty();
    }

    @Test
    void aDataFolderInUseGetsOneLine() throws Exception {
        Jar.Result second = Jar.run(HUB.folder, "serve");

        assertThat(second.exitCode()).isEqualTo(1);
        assertThat(second.output()).hasLineCount(1).contains("is in use by another hub");
        Case.where().byRest().ends("SETTLED", 1, 1);
    }

    @Test
    void aTakenPortGetsOneLine(@TempDir Path folder) throws Exception {
        Files.copy(HUB.folder.resolve("corridor.yaml"), folder.resolve("corridor.yaml"));

        Jar.Result second = Jar.run(folder, "serve");

        assertThat(second.exitCode()).isEqualTo(1);
        assertThat(second.output()).hasLineCount(1).contains("Port " + World.DATABASE_PORT, "corridor.database.port");
    }
}
