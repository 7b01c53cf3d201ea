package dev.corridor.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.corridor.Relay;
import dev.corridor.Samples;
import dev.corridor.control.ConfigFile;
import dev.corridor.embedded.Ports;
import dev.corridor.embedded.Servers;
import dev.corridor.format.Json;
import dev.corridor.format.PaymentJson;
import dev.corridor.format.Translator;
import dev.corridor.monitor.Chronicle;
import dev.corridor.payment.Bic;
import dev.corridor.payment.Correspondent;
import dev.corridor.payment.Correspondents;
import dev.corridor.payment.Dialect;
import dev.corridor.payment.Instruction;
import dev.corridor.payment.Money;
import dev.corridor.payment.Payment;
import dev.corridor.payment.Policies;
import dev.corridor.payment.Uetr;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.flywaydb.core.Flyway;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** A ledger in a database of its own, on one embedded PostgreSQL that all tests in this JVM share. */
public final class TestLedger implements AutoCloseable {
    private static final int PORT = startPostgres();
    private static final AtomicInteger DATABASES = new AtomicInteger();

    public final Correspondents correspondents = new Correspondents(List.of(new Correspondent(
            "northgate",
            new Bic("NRTHUS33"),
            Set.of(Money.currency("USD")),
            true,
            Policies.meridian().retrying(3, 0).build(),
            Dialect.JSON)));
    public final Translator translator = new Translator(Samples.MERIDIAN, correspondents);
    public final Bells bells = new Bells();
    public final Relay relay = new Relay(PORT);
    public final JdbcClient jdbc;
    public final Ledger ledger;
    public final Payments payments;
    public final DeadLetters deadLetters;
    private final HikariDataSource pool = new HikariDataSource();
    public final TransactionTemplate transactions;

    public TestLedger() throws SQLException, IOException {
        String name = "ledger" + DATABASES.incrementAndGet();
        try (Connection admin =
                DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + PORT + "/postgres?user=postgres")) {
            admin.createStatement().execute("create database " + name);
        }
        pool.setJdbcUrl("jdbc:postgresql://127.0.0.1:" + relay.port() + "/" + name + "?user=postgres");
        pool.setConnectionTimeout(2_000);
        pool.setMaximumPoolSize(4);
        Flyway.configure().dataSource(pool).load().migrate();
        jdbc = JdbcClient.create(pool);
        transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
        ledger = anotherNode();
        payments = new Payments(jdbc);
        deadLetters = new DeadLetters(jdbc);
    }

    Ledger anotherNode() {
        return new Ledger(
                jdbc,
                transactions,
                correspondents,
                translator::payment,
                bells,
                new Chronicle(new SimpleMeterRegistry(), correspondents));
    }

    Outbox outbox() {
        return new Outbox(jdbc, transactions);
    }

    public static Submission submission(JsonNode json) {
        Instruction instruction = new PaymentJson(Samples.MERIDIAN).read(Json.write(json), List.of());
        Original original = new Original(Origin.of(Origin.Via.REST, "core", null), List.of(), Json.write(json));
        return new Submission(instruction, "northgate", PaymentJson.write(instruction), original);
    }

    public Uetr admit(JsonNode json) {
        assertThat(ledger.admit(submission(json)).join()).isEqualTo(Admission.NEW);
        return Uetr.parse(Samples.uetr(json));
    }

    public Payment payment(Uetr uetr) {
        return payments.find(uetr).orElseThrow().payment();
    }

    @Override
    public void close() {
        ledger.close();
        pool.close();
        relay.close();
    }

    /** Through the hub's own {@link Servers}, so that these tests see the settings that users get. */
    private static int startPostgres() {
        try {
            Path folder = Files.createTempDirectory("corridor-test-");
            int port = Ports.freeRun(1);
            String yaml =
                    Files.readString(Path.of("examples/meridian/corridor.yaml")).replace("${CORRIDOR_TOKEN}", "unused")
                            + "  database: {port: " + port
                            + "}\n  kafka: {bootstrap-servers: unused}\n  artemis: {url: \"tcp://unused\"}\n";
            Servers servers = new Servers(ConfigFile.read(Files.writeString(folder.resolve("corridor.yaml"), yaml))
                    .settings());
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                servers.close();
                FileSystemUtils.deleteRecursively(folder.toFile());
            }));
            servers.startInBackground();
            servers.awaitStarted();
            return port;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
