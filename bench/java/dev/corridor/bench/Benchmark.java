package dev.corridor.bench;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.corridor.e2e.support.Certificates;
import dev.corridor.rig.Backends;
import dev.corridor.rig.Postgres;
import dev.corridor.sandbox.Behaviour;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bench/run",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Drains the same backlogs through Corridor's jar and through Spring Kafka with an inbox table.")
public final class Benchmark implements Callable<Integer> {
    private static final int MILLION = 1_000_000;
    private static final Duration TO_STORE_A_MILLION = Duration.ofMinutes(4);

    /** In the order in which they are run: the later ones leave a load behind. */
    enum Scenario {
        INSTANT("The bank answers at once"),
        SLOW("The bank takes 50 ms"),
        ACCEPTED("The 50 ms bank accepts, and reports later"),
        LATENCY("1,000 payments a second"),
        LOST_ANSWERS("One answer in 100 is lost"),
        IDLE("Idle"),
        JMS("From JMS"),
        REST("From 64 REST clients"),
        TLS("Mutual TLS to the bank"),
        MAPPED("A mapped source"),
        ISO("ISO 20022"),
        OPEN_TRANSACTION("A transaction has been open for minutes"),
        RETRIES("100,000 retries wait"),
        STUCK("Another bank is stuck too"),
        MILLION_WAITING("A backlog of a million"),
        MILLION_STORED("After that million"),
        MILLION_SCHEDULED("A million are due at once"),
        AGED("Millions are stored"),
        SEARCH("A search among five million");

        final String title;

        Scenario(String title) {
            this.title = title;
        }
    }

    @Option(names = "--only", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
    Set<Scenario> scenarios = EnumSet.allOf(Scenario.class);

    @Option(
            names = "--baselines",
            split = ",",
            description = "A baseline runs for each of these numbers of partitions; 0 for none.")
    List<Integer> baselines = List.of(12, 96);

    @Option(names = "--other-jar", description = "Another build of Corridor, which takes turns with this one.")
    Path otherJar;

    @Option(names = "--payments", description = "In each round.")
    int payments = 50_000;

    @Option(names = "--rounds", description = "After the warm-up.")
    int rounds = 3;

    @Option(names = "--warm-up", description = "Rounds for the compilers to settle, which are not counted.")
    int warmUp = 5;

    @Option(
            names = "--concurrency",
            split = ",",
            description =
                    "This build runs once for each; 0 is untuned. The first goes on to the scenarios with no baseline.")
    List<Integer> concurrencies = List.of(0, 4096);

    @Option(names = "--other-concurrency", description = "Of the other jar; 0 leaves it untuned.")
    int otherConcurrency = 4096;

    @Option(names = "--audit", description = "Gives this build an audit.key.")
    boolean audit;

    @Option(names = "--open-minutes", description = "For OPEN_TRANSACTION.")
    int openMinutes = 10;

    @Option(names = "--stored", description = "For AGED: how many finished payments are put into the ledger.")
    int stored = 10 * MILLION;

    @Option(
            names = "--profile",
            description = "Records Corridor's first scenario with Flight Recorder and pg_stat_statements.")
    boolean profile;

    @Option(names = "--java-option", description = "For this build's JVM.")
    List<String> javaOptions = new ArrayList<>();

    @Option(names = "--shared-buffers", description = "Of PostgreSQL. AGED depends on it.")
    String sharedBuffers = "1GB";

    private final Results results = new Results();

    public static void main(String[] arguments) {
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.OFF);
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Path folder = Files.createTempDirectory("corridor-bench-");
        System.out.println("The logs are in " + folder);
        try (Backends servers = new Backends(
                        folder,
                        Backends.Compiler.FULL,
                        "shared_buffers=" + sharedBuffers,
                        "max_wal_size=8GB",
                        "shared_preload_libraries=" + (profile ? "pg_stat_statements" : ""));
                Bank bank = new Bank(null);
                Bank failing = new Bank(null);
                Bank secure = new Bank(new Certificates(folder).ofTheBank())) {
            Contender.Setup setup = new Contender.Setup(servers, folder, bank, failing, secure, javaOptions);
            List<Harness> tracks = new ArrayList<>();
            try {
                for (int partitions : baselines.stream().filter(it -> it > 0).toList()) {
                    tracks.add(new Harness(servers, bank, Contender.baseline(servers, folder, bank, partitions)));
                }
                if (otherJar != null) {
                    tracks.add(new Harness(servers, bank, setup.otherJar(otherJar, otherConcurrency)));
                }
                for (int concurrency : concurrencies) {
                    tracks.add(new Harness(servers, bank, setup.thisBuild(concurrency, audit)));
                }
                Harness corridor = tracks.get(tracks.size() - concurrencies.size());
                compare(tracks, corridor, bank);
                tracks.stream()
                        .filter(it -> !it.equals(corridor))
                        .forEach(it -> it.contender().close());
                otherWays(corridor, secure);
                strain(corridor, failing);
                if (scenarios.contains(Scenario.AGED) || scenarios.contains(Scenario.SEARCH)) {
                    Searches history = new Searches(corridor, results);
                    long before = history.store(stored);
                    corridor.bank().reopen(Duration.ZERO, Map.of());
                    if (scenarios.contains(Scenario.AGED)) {
                        try (Contender young = setup.withEmptyLedger(audit)) {
                            Harness reference = new Harness(servers, bank, young);
                            for (int round = 0; round < warmUp; round++) {
                                reference.warmUp(payments, "northgate");
                            }
                            measureBeside(Scenario.AGED, reference, corridor, "northgate");
                        }
                    }
                    if (scenarios.contains(Scenario.SEARCH)) {
                        history.measure(before, Math.min(stored, 5 * MILLION));
                    }
                }
            } finally {
                tracks.forEach(harness -> harness.contender().close());
            }
        } finally {
            for (String data : List.of("postgres", "kafka", "artemis")) {
                FileSystemUtils.deleteRecursively(folder.resolve(data));
            }
        }
        results.write(Path.of("target/bench"));
        return results.corridorKeptItsPromise() ? 0 : 1;
    }

    private void compare(List<Harness> tracks, Harness corridor, Bank bank) throws Exception {
        for (Harness harness : tracks) {
            bank.reopen(Duration.ZERO, Map.of());
            for (int round = 0; round < warmUp; round++) {
                harness.warmUp(payments, "northgate");
            }
        }
        bank.reopen(Duration.ZERO, Map.of());
        try (Profile recording = profile ? new Profile(corridor) : null) {
            measure(Scenario.INSTANT, tracks, harness -> payments, rounds, "northgate");
        }
        bank.reopen(Duration.ofMillis(50), Map.of());
        // A narrow contender gets a backlog that takes it about 15 seconds.
        measure(
                Scenario.SLOW,
                tracks,
                harness -> Math.min(payments, harness.contender().width() * 300),
                rounds,
                "northgate");
        if (scenarios.contains(Scenario.ACCEPTED)) {
            bank.reopen(Duration.ofMillis(50), Map.of(Behaviour.parse("accept:200ms"), 1.0));
            List<Harness> reporting =
                    tracks.stream().map(it -> it.with(Sender.REPORTED)).toList();
            for (Harness harness : reporting) {
                harness.warmUp(Math.min(payments, harness.contender().width() * 100), "northgate");
            }
            measure(
                    Scenario.ACCEPTED,
                    reporting,
                    harness -> Math.min(payments, harness.contender().width() * 300),
                    rounds,
                    "northgate");
        }
        if (scenarios.contains(Scenario.LATENCY)) {
            bank.reopen(Duration.ZERO, Map.of());
            for (Harness harness : tracks) {
                harness.latencies(1000, Duration.ofSeconds(25));
                measureLatency(harness, "");
            }
        }
        bank.reopen(Duration.ZERO, Map.of(Behaviour.parse("lose-answer"), 0.01));
        measure(Scenario.LOST_ANSWERS, tracks, harness -> 3_000, 1, "northgate");
        for (Harness harness : tracks) {
            results.remark(
                    harness.contender(),
                    "at most %d MB of heap after a collection",
                    harness.contender().heapMegabytes());
        }
    }

    private void measureLatency(Harness harness, String circumstance) throws InterruptedException {
        CpuTicks cpuTicks = CpuTicks.now();
        double[] millis = harness.latencies(1000, Duration.ofSeconds(20));
        results.remark(
                harness.contender(),
                "at %s%s, from producer to bank: median %.0f ms, p99 %.0f ms, longest %.0f ms; %.0f%% stolen",
                Scenario.LATENCY.title,
                circumstance,
                millis[millis.length / 2],
                millis[millis.length * 99 / 100],
                millis[millis.length - 1],
                cpuTicks.percentStolenSince());
    }

    private void otherWays(Harness harness, Bank secure) throws Exception {
        harness.bank().reopen(Duration.ZERO, Map.of());
        if (scenarios.contains(Scenario.IDLE)) {
            Thread.sleep(10_000);
            double before = harness.cpuMicros().get("itself");
            Thread.sleep(30_000);
            results.remark(
                    harness.contender(),
                    "idle, it takes %.1f%% of a core",
                    (harness.cpuMicros().get("itself") - before) / 300_000);
        }
        measureBeside(Scenario.JMS, harness, harness.with(Sender.QUEUE), "northgate");
        measureBeside(Scenario.REST, harness, harness.with(Sender.REST), "northgate");
        if (scenarios.contains(Scenario.REST)) {
            results.remark(
                    harness.contender(),
                    "one REST client alone has its answer in %.1f ms",
                    new OtherWaysIn(harness).millisForOneClient());
        }
        measureBeside(Scenario.TLS, harness, new Harness(harness.servers(), secure, harness.contender()), "secure");
    }

    /** As a report does that has been left running, while 1,000 payments a second come in. */
    private void measureWithOpenTransaction(Harness harness) throws SQLException, InterruptedException {
        try (Connection report = DriverManager.getConnection(
                harness.servers().postgres.url(harness.contender().id()), "corridor", Postgres.PASSWORD)) {
            report.setAutoCommit(false);
            report.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            report.createStatement().execute("select count(*) from lanes");
            harness.latencies(1000, Duration.ofMinutes(openMinutes));
            measureLatency(harness, ", with a transaction open for " + openMinutes + " minutes");
            measure(Scenario.OPEN_TRANSACTION, harness, payments, rounds, "northgate");
        }
    }

    private void strain(Harness harness, Bank failing) throws Exception {
        harness.bank().reopen(Duration.ZERO, Map.of());
        measureBeside(Scenario.MAPPED, harness, harness.with(Sender.CORE_SYSTEM), "northgate");
        measureBeside(Scenario.ISO, harness, harness, "iso");
        if (scenarios.contains(Scenario.OPEN_TRANSACTION)) {
            measureWithOpenTransaction(harness);
        }
        if (scenarios.contains(Scenario.RETRIES)) {
            // A few are paid, or the breaker would hold the lane.
            failing.reopen(Duration.ZERO, Map.of(Behaviour.parse("refuse:429"), 0.99));
            harness.addBacklog(102_000, "WAITING", 100_000);
            measure(Scenario.RETRIES, harness, payments, rounds, "northgate");
        }
        if (scenarios.contains(Scenario.STUCK)) {
            failing.reopen(Duration.ofHours(3), Map.of());
            harness.addBacklog(20_000, "RECEIVED", 20_000 - Contender.STUCK_WIDTH);
            measure(Scenario.STUCK, harness, payments, rounds, "northgate");
        }
        harness.bank().reopen(Duration.ZERO, Map.of());
        measure(Scenario.MILLION_WAITING, harness, MILLION, 1, "northgate");
        harness.bank().reopen(Duration.ZERO, Map.of());
        measure(Scenario.MILLION_STORED, harness, payments, rounds, "northgate");
        if (scenarios.contains(Scenario.MILLION_SCHEDULED)) {
            harness.bank().reopen(Duration.ZERO, Map.of());
            Harness.Drain drain = harness.drainFrom(Instant.now().plus(TO_STORE_A_MILLION), MILLION, "northgate");
            results.add(new Results.Speed(Scenario.MILLION_SCHEDULED, harness.contender(), List.of(drain)));
        }
        results.remark(
                harness.contender(),
                "at most %d MB of heap after a collection in the whole run; %,d bytes stored for each payment",
                harness.contender().heapMegabytes(),
                harness.sql()
                        .sql("select pg_database_size(current_database()) / greatest(count(*), 1) from payments")
                        .query(Long.class)
                        .single());
    }

    /** In turn with plain rounds, since it is their ratio that counts. */
    private void measureBeside(Scenario scenario, Harness plain, Harness other, String correspondent)
            throws InterruptedException {
        if (!scenarios.contains(scenario)) {
            return;
        }
        other.warmUp(payments, correspondent);
        other.warmUp(payments, correspondent);
        List<Harness.Drain> drains = new ArrayList<>();
        double[] ratios = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            double plainSpeed = plain.drain(payments, "northgate").perSecond();
            drains.add(other.drain(payments, correspondent));
            ratios[round] = drains.get(round).perSecond() / plainSpeed;
        }
        results.add(new Results.Speed(scenario, other.contender(), drains));
        Arrays.sort(ratios);
        results.remark(
                other.contender(),
                "\"%s\" runs at %.2f of the plain round before it (%.2f to %.2f)",
                scenario.title,
                ratios[rounds / 2],
                ratios[0],
                ratios[rounds - 1]);
    }

    private void measure(Scenario scenario, Harness harness, int backlog, int times, String correspondent)
            throws InterruptedException {
        measure(scenario, List.of(harness), only -> backlog, times, correspondent);
    }

    /** Contenders take turns round by round, so that a machine whose speed drifts treats them alike. */
    private void measure(
            Scenario scenario, List<Harness> tracks, ToIntFunction<Harness> backlog, int times, String correspondent)
            throws InterruptedException {
        if (!scenarios.contains(scenario)) {
            return;
        }

        Map<Harness, List<Harness.Drain>> drains = new HashMap<>();
        for (int round = 0; round < times; round++) {
            for (Harness harness : tracks) {
                drains.computeIfAbsent(harness, first -> new ArrayList<>())
                        .add(harness.drain(backlog.applyAsInt(harness), correspondent));
            }
        }
        tracks.forEach(harness -> results.add(new Results.Speed(scenario, harness.contender(), drains.get(harness))));
    }
}
