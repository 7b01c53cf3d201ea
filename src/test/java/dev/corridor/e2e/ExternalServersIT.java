package dev.corridor.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.corridor.embedded.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** A hub that embeds nothing, with its ledger in Debian's PostgreSQL behind a password. */
@Isolated
class ExternalServersIT {
    private static final Path INSTALLED = Path.of("/usr/lib/postgresql");

    @Test
    void theHubRunsOnExternalServers(@TempDir Path folder) throws Exception {
        Optional<Path> programs = programs();
        assumeTrue(programs.isPresent(), "Skipped: Debian's PostgreSQL is not installed (apt-get install postgresql)");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Files.writeString(folder.resolve("password"), "database-secret");
        int port = Ports.freeRun(1);
        run(
                folder,
                programs.get().resolve("initdb"),
                "-D",
                "data",
                "-U",
                "corridor",
                "-A",
                "scram-sha-256",
                "--pwfile=password",
                "-E",
                "UTF8",
                "--no-locale");
        Path control = programs.get().resolve("pg_ctl");
        run(folder, control, "-D", "data", "-l", "log", "-w", "-o", "-p " + port + " -h 127.0.0.1 -k ''", "start");
        try (HubProcess hub = new HubProcess("external")) {
            hub.configure(World.externalBrokers("external")
                            + "database: {url: \"jdbc:postgresql://127.0.0.1:" + port
                            + "/postgres\", user: corridor, password: database-secret}\n"
                            + "correspondents:\n" + World.correspondent("northgate", World.BANK))
                    .start();

            Case lost = new Case(hub, World.BANK, "lose-request", "pay").byKafka();
            Case failing = new Case(hub, World.BANK, "refuse:503").byJms();

            assertThat(lost.ends("SETTLED", 2, 1).outcomes(2)).containsExactly("1 UNKNOWN", "2 SETTLED");
            failing.ends("FAILED", 3, 0);
            assertThat(World.BROKERS.dequeue("external.exceptions", null).getStringProperty("uetr"))
                    .isEqualTo(failing.uetr);
            assertThat(hub.folder.resolve("data")).doesNotExist();
            assertThat(hub.log()).doesNotContain("database-secret");
        } finally {
            run(folder, control, "-D", "data", "-m", "fast", "stop");
        }
    }

    private static Optional<Path> programs() throws IOException {
        if (!Files.isDirectory(INSTALLED)) {
            return Optional.empty();
        }
        try (Stream<Path> versions = Files.list(INSTALLED)) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Path::compareTo);
        }
    }

    /** PostgreSQL refuses to run as root. */
    private static void run(Path folder, Path program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                System.getProperty("user.name").equals("root")
                        ? List.of("runuser", "-u", "postgres", "--")
                        : List.of());
        command.add(program.toString());
        command.addAll(List.of(arguments));
        Jar.Result result =
                Jar.run(new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true));
        assertThat(result.exitCode()).as(result.output()).isZero();
    }
}
