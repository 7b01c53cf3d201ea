package dev.corridor.e2e;

import com.sun.net.httpserver.HttpServer;
import dev.corridor.embedded.Ports;
import dev.corridor.format.Json;
import dev.corridor.payment.Payload;
import dev.corridor.sandbox.Sandbox;
import dev.corridor.sandbox.Temperament;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What the end-to-end tests share: a hub with its embedded servers, the sandbox bank, and a webhook. */
final class World {
    static final int ATTEMPTS = 3;
    static final Duration WINDOW = Duration.ofSeconds(5);

    private static final int FIRST_PORT = Ports.freeRun(4);
    static final int DATABASE_PORT = FIRST_PORT + 3;
    static final Brokers BROKERS = new Brokers(FIRST_PORT, FIRST_PORT + 2);
    static final List<JsonNode> WEBHOOK_ALERTS = new CopyOnWriteArrayList<>();
    static final AtomicInteger WEBHOOK_REFUSALS = new AtomicInteger();
    static final AtomicBoolean WEBHOOK_DOWN = new AtomicBoolean();
    static final Sandbox BANK;
    static final Sandbox DEDUPLICATING_BANK;
    static final HubProcess HUB;

    static {
        try {
            BANK = new Sandbox(new InetSocketAddress("127.0.0.1", 0), Temperament.PLAIN);
            DEDUPLICATING_BANK = new Sandbox(
                    new InetSocketAddress("127.0.0.1", 0), new Temperament(Duration.ZERO, 0, Map.of(), true, true));
            HUB = new HubProcess("corridor")
                    .configure("""
                    kafka: {port: %d, partitions: 3}
                    artemis: {port: %d}
                    database: {port: %d}
                    intake: {queues: [PAY.OUT]}
                    alerts: {webhook: "http://127.0.0.1:%d/hook/webhook-secret"}
                    correspondents:
                    """.formatted(BROKERS.kafkaPort, BROKERS.artemisPort, DATABASE_PORT, startWebhook())
                            + correspondent(
                                    "northgate",
                                    BANK,
                                    "default: true",
                                    "failures: [{when: [AM04], confirmatory-retries: 1}, {when: [AB06], delays: [12s]}]")
                            + correspondent("narrow", BANK, "concurrency: 1", "timeout: 8s", "in-flight-window: 8s")
                            + correspondent(
                                    "unaskable", BANK, "status: ''", "debits: ''", "inquiry: {escalate-after: 1s}")
                            + correspondent("unreachable", BANK, "send: http://127.0.0.1:" + Ports.freeRun(1))
                            + correspondent(
                                    "keyed", DEDUPLICATING_BANK, "status: ''", "debits: ''", "deduplicates: true"));
            Runtime.getRuntime().addShutdownHook(new Thread(HUB::close));
            HUB.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private World() {}

    /** A block under {@code correspondents}. A change such as "timeout: 8s" takes the place of that key's usual line. */
    static String correspondent(String name, Sandbox bank, String... changes) {
        Map<String, String> lines = new LinkedHashMap<>();
        Stream.concat(
                        """
                        bic: %2$s
                        currencies: [USD]
                        send: %1$s/payments
                        status: %1$s/payments/{uetr}
                        debits: %1$s/debits?uetr={uetr}
                        timeout: 3s
                        in-flight-window: %3$ds
                        retry: {max-attempts: %4$d, max-elapsed: 10m, delay: 1s, multiplier: 2}
                        inquiry: {interval: 1s}""".formatted(
                                bank.url(),
                                name.equals("northgate") ? "NRTHUS33" : "OTHRUS33",
                                WINDOW.toSeconds(),
                                ATTEMPTS).lines(),
                        Stream.of(changes))
                .forEach(line -> lines.put(line.substring(0, line.indexOf(':')), line));
        return "  " + name + ":\n" + String.join("\n", lines.values()).indent(4);
    }

    /** The keys for a further hub that uses these brokers as external ones, under topics of its own. */
    static String externalBrokers(String prefix) {
        return """
                kafka: {bootstrap-servers: "127.0.0.1:%d", prefix: %s, partitions: 3}
                artemis: {url: "tcp://127.0.0.1:%d"}
                """.formatted(BROKERS.kafkaPort, prefix, BROKERS.artemisPort);
    }

    /** Makes a database on the shared server, and gives the key for a hub that reaches it through that port. */
    static String externalDatabase(String name, int port) throws SQLException {
        try (Connection admin = DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + DATABASE_PORT + "/postgres?user=postgres")) {
            admin.createStatement().execute("create database " + name);
        }
        return "database: {url: \"jdbc:postgresql://127.0.0.1:%d/%s\", user: postgres}\n".formatted(port, name);
    }

    private static int startWebhook() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", http -> {
            JsonNode alert = Json.read(Payload.of(http.getRequestBody().readAllBytes()));
            boolean down = WEBHOOK_DOWN.get();
            if (down) {
                WEBHOOK_REFUSALS.incrementAndGet();
            } else {
                WEBHOOK_ALERTS.add(alert);
            }
            http.sendResponseHeaders(down ? 503 : 204, -1);
            http.close();
        });
        server.start();
        return server.getAddress().getPort();
    }
}
