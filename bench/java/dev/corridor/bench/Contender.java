package dev.corridor.bench;

import dev.corridor.e2e.support.Certificates;
import dev.corridor.embedded.Ports;
import dev.corridor.rig.Backends;
import dev.corridor.rig.Daemon;
import dev.corridor.rig.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * A program that pays what comes on its topic, in a 512 MB heap and with a database of its own on the shared server.
 *
 * @param id names its database, its topics and its logs
 * @param width the most payments that it can have under way
 * @param unfinished SQL that counts what it has yet to store or publish of the payments that the bank has paid
 */
record Contender(String name, String id, int width, int httpPort, Daemon process, Path folder, String unfinished)
        implements AutoCloseable {
    /** For an answer from the bank. */
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    static final int STUCK_WIDTH = 4096;

    /** For sizing a backlog. */
    private static final int UNTUNED_WIDTH = 1024;

    boolean isThisBuild() {
        return id.startsWith("corridor");
    }

    static Contender baseline(Backends servers, Path folder, Bank bank, int partitions)
            throws IOException, ExecutionException, InterruptedException {
        String id = "baseline" + partitions;
        try (Admin kafka = Admin.create(servers.kafkaClient())) {
            kafka.createTopics(List.of(
                            new NewTopic(id + ".payments", partitions, (short) 1),
                            new NewTopic(id + ".reports", 12, (short) 1)))
                    .all()
                    .get();
        }
        Daemon process = start(
                servers,
                folder,
                id,
                Baseline.READY,
                List.of(
                        "-Dkafka=127.0.0.1:" + servers.kafkaPort,
                        "-Ddatabase=" + servers.postgres.url(id),
                        "-Dbank=" + bank.url(),
                        "-Dtopic=" + id + ".payments",
                        "-Dpartitions=" + partitions,
                        "-Dreports=" + id + ".reports",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Baseline.class.getName()));
        return new Contender(
                "Spring Kafka, " + partitions + " partitions",
                id,
                partitions,
                0,
                process,
                folder,
                "select count(*) from inbox where status is distinct from 'ACSC'");
    }

    record Setup(Backends servers, Path folder, Bank bank, Bank failing, Bank secure, List<String> javaOptions) {
        Contender thisBuild(int concurrency, boolean audit) throws IOException {
            Path jar = Path.of("target/corridor.jar");
            return concurrency == 0
                    ? corridor("corridor", "Corridor, untuned", jar, 0, audit)
                    : corridor(
                            "corridor" + concurrency, "Corridor, concurrency " + concurrency, jar, concurrency, audit);
        }

        Contender withEmptyLedger(boolean audit) throws IOException {
            return corridor("corridornew", "Corridor with a new ledger", Path.of("target/corridor.jar"), 0, audit);
        }

        Contender otherJar(Path jar, int concurrency) throws IOException {
            return corridor("other", "The other jar", jar, concurrency, false);
        }

        /** With the shipped routes and defaults, but for a {@code concurrency} above 0. */
        private Contender corridor(String id, String name, Path jar, int concurrency, boolean audit)
                throws IOException {
            int httpPort = Ports.freeRun(1);
            StringBuilder yaml = new StringBuilder("""
                corridor:
                  http: {port: %d}
                  kafka: {bootstrap-servers: "127.0.0.1:%d", prefix: %s}
                  artemis: {url: "tcp://127.0.0.1:%d"}
                  database: {url: "%s", user: corridor, password: %s}
                  bank: {name: Meridian Bank, bic: MRDNGB2L}
                  users: [{name: desk, roles: [viewer, submitter], token: token-of-desk}]
                  correspondents:
                """.formatted(
                    httpPort, servers.kafkaPort, id, servers.artemisPort, servers.postgres.url(id), Postgres.PASSWORD));
            String usual = "timeout: %ds, in-flight-window: %ds, retry: {max-attempts: 3, max-elapsed: 10m}"
                    .formatted(TIMEOUT.toSeconds(), 2 * TIMEOUT.toSeconds());
            String width = concurrency == 0 ? "" : ", concurrency: " + concurrency;
            String block = "    %s: {bic: %s, currencies: [USD], send: '%s/payments', status: '%3$s/%s', %s}%n";
            yaml.append(block.formatted("northgate", "NRTHUS33", bank.url(), "payments/{uetr}", usual + width));
            yaml.append(block.formatted(
                    "secure", "SECRUS33", secure.url(), "payments/{uetr}", "tls: bank, " + usual + width));
            yaml.append(block.formatted("iso", "ISOBUS33", bank.url(), "status", "format: iso20022, " + usual + width));
            yaml.append(block.formatted(
                    "failing",
                    "TRBLUS33",
                    failing.url(),
                    "payments/{uetr}",
                    "timeout: 2h, in-flight-window: 2h, retry: {max-attempts: 3, max-elapsed: 9h, delay: 3h}, breaker: {failures: 100000}, concurrency: "
                            + STUCK_WIDTH));
            // An earlier release may know no sources, and a hub that starts late would pay the topic again.
            yaml.append(id.equals("other") || id.equals("corridornew") ? "" : Sender.SOURCE);
            yaml.append(audit ? "  audit: {key: 0123456789abcdef0123456789abcdef}\n" : "");
            yaml.append("""
        spring.ssl.bundle.jks.bank:
          key: {alias: hub}
          keystore: {location: "file:all.p12", password: %1$s}
          truststore: {location: "file:ca.p12", password: %1$s}
        """.formatted(Certificates.PASSWORD));
            Files.writeString(folder.resolve(id + ".yaml"), yaml);
            Files.writeString(folder.resolve("core.jsonata"), Sender.MAPPING);
            List<String> arguments = new ArrayList<>(id.equals("other") ? List.of() : javaOptions);
            arguments.addAll(List.of("-jar", jar.toAbsolutePath().toString(), "serve", "--config", id + ".yaml"));
            return new Contender(
                    name,
                    id,
                    concurrency == 0 ? UNTUNED_WIDTH : concurrency,
                    httpPort,
                    start(servers, folder, id, "Corridor is ready", arguments),
                    folder,
                    "select (select count(*) from outbox) + (select coalesce(sum(payments), 0) from tallies where state <> 'SETTLED' and correspondent <> 'failing')");
        }
    }

    private static Daemon start(Backends servers, Path folder, String id, String ready, List<String> arguments) {
        servers.postgres.sql().sql("create database " + id).update();
        List<String> command = new ArrayList<>(
                Daemon.java("@" + Path.of("bin/jvm.options").toAbsolutePath(), "-Xmx512m", "-Xlog:gc:" + id + ".gc"));
        command.addAll(arguments);
        return new Daemon(id, folder, ready, command).awaitReady();
    }

    /** The most that a collection has left. */
    int heapMegabytes() throws IOException {
        return Pattern.compile("Pause (?:Young|Full).*->(\\d+)M")
                .matcher(Files.readString(folder.resolve(id + ".gc")))
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .max()
                .orElseThrow();
    }

    @Override
    public void close() {
        process.close();
    }
}
