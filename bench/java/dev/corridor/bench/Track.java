package dev.corridor.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.corridor.Samples;
import dev.corridor.rig.Backends;
import dev.corridor.sandbox.Book;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Sends one contender payments, and times it by the bank's book. */
record Track(Backends servers, Bank bank, Contender contender) {
    /** Without progress. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final String PAYMENT = Samples.payment("@key")
            .put("uetr", "@uetr")
            .put("reference", "@ref")
            .put("correspondent", "@bank")
            .toString();

    /** @param cpuMicros for each payment, by process */
    record Drain(double perSecond, Map<String, Double> cpuMicros, double percentStolen, long lost, long paidTwice) {}

    /** The backlog is written in one open transaction, and its commit releases it. */
    Drain drain(int payments, String correspondent) throws InterruptedException {
        Book.Totals before = bank.book().totals();
        Map<String, Double> cpu;
        Ticks ticks;
        Instant released;
        try (var producer = transactionalProducer()) {
            write(producer, payments, correspondent);
            cpu = cpuMicros();
            ticks = Ticks.now();
            released = Instant.now();
            producer.commitTransaction();
        }
        awaitNone(() -> before.paid() + payments - bank.book().totals().paid());
        JdbcClient sql = sql();
        awaitNone(() -> sql.sql(contender.unfinished()).query(Long.class).single());
        Map<String, Double> spent = cpuMicros();
        spent.replaceAll((process, micros) -> (micros - cpu.get(process)) / payments);
        Book.Totals after = bank.book().totals();
        long paid = after.paid() - before.paid();
        double seconds = after.lastDebitAt() == null
                ? Double.NaN
                : (double) Duration.between(released, after.lastDebitAt()).toMillis() / 1000;
        return new Drain(
                (double) paid / seconds,
                spent,
                ticks.percentStolenSince(),
                payments - paid,
                after.paidTwice().size() - before.paidTwice().size());
    }

    /** Leaves payments with the hub, for a bank that will not pay them. */
    void burden(int payments, String state, long inThatState) throws InterruptedException {
        try (var producer = transactionalProducer()) {
            write(producer, payments, "troubled");
            producer.commitTransaction();
        }
        JdbcClient sql = sql();
        awaitNone(() -> inThatState
                - sql.sql(
                                "select coalesce(sum(payments), 0) from tallies where correspondent = 'troubled' and state = ?")
                        .param(state)
                        .query(Long.class)
                        .single());
        awaitNone(() -> sql.sql(contender.unfinished()).query(Long.class).single());
    }

    /** Sorted milliseconds from the time at which each payment was due to be produced to its request at the bank. */
    double[] latencies(int perSecond, Duration length) throws InterruptedException {
        long before = bank.book().totals().paid();
        List<UUID> uetrs = new ArrayList<>();
        Duration gap = Duration.ofSeconds(1).dividedBy(perSecond);
        Instant start;
        try (var producer =
                new KafkaProducer<>(servers.kafkaClient(), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.partitionsFor(contender.topic());
            start = Instant.now();
            while (uetrs.size() < length.dividedBy(gap)) {
                LockSupport.parkNanos(Duration.between(Instant.now(), start.plus(gap.multipliedBy(uetrs.size())))
                        .toNanos());
                uetrs.add(send(producer, "northgate"));
            }
        }
        awaitNone(() -> before + uetrs.size() - bank.book().totals().paid());
        double[] millis = new double[uetrs.size()];
        for (int i = 0; i < millis.length; i++) {
            List<Book.Request> requests =
                    bank.book().page(uetrs.get(i).toString()).requests();
            millis[i] = requests.isEmpty()
                    ? Double.POSITIVE_INFINITY
                    : (double) Duration.between(
                                            start.plus(gap.multipliedBy(i)),
                                            requests.get(0).at())
                                    .toNanos()
                            / 1e6;
        }
        Arrays.sort(millis);
        return millis;
    }

    /** All transactions of each one's database, reads too. */
    static List<Long> commits(List<Track> tracks) throws InterruptedException {
        // A backend that has gone idle reports its count up to ten seconds later.
        Thread.sleep(11_000);
        return tracks.stream()
                .map(track -> track.servers
                        .postgres
                        .sql()
                        .sql("select xact_commit from pg_stat_database where datname = ?")
                        .param(track.contender.id())
                        .query(Long.class)
                        .single())
                .toList();
    }

    JdbcClient sql() {
        return servers.postgres.sql(contender.id());
    }

    private KafkaProducer<byte[], byte[]> transactionalProducer() {
        Map<String, Object> config = servers.kafkaClient();
        config.putAll(Map.of(
                "transactional.id",
                "benchmark",
                "transaction.timeout.ms",
                900_000,
                "batch.size",
                65_536,
                "linger.ms",
                50));
        var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
        producer.initTransactions();
        producer.beginTransaction();
        return producer;
    }

    private void write(KafkaProducer<byte[], byte[]> producer, int payments, String correspondent) {
        for (int i = 0; i < payments; i++) {
            send(producer, correspondent);
        }
        producer.flush();
    }

    private UUID send(KafkaProducer<byte[], byte[]> producer, String correspondent) {
        UUID uetr = UUID.randomUUID();
        String id = uetr.toString();
        String payment = PAYMENT.replace("@key", "key-" + id)
                .replace("@uetr", id)
                .replace("@ref", "INV-" + id.substring(0, 8))
                .replace("@bank", correspondent);
        var unused =
                producer.send(new ProducerRecord<>(contender.topic(), id.getBytes(UTF_8), payment.getBytes(UTF_8)));
        return uetr;
    }

    private static void awaitNone(LongSupplier left) throws InterruptedException {
        long least = Long.MAX_VALUE;
        Instant limit = Instant.MAX;
        for (long now; (now = left.getAsLong()) > 0 && Instant.now().isBefore(limit); Thread.sleep(250)) {
            if (now < least) {
                least = now;
                limit = Instant.now().plus(PATIENCE);
            }
        }
    }

    private Map<String, Double> cpuMicros() {
        Map<String, Double> micros = new LinkedHashMap<>();
        micros.put("itself", cpuMicros(contender.process().handle()));
        ProcessHandle postgres = servers.postgres.server.handle();
        micros.put(
                "PostgreSQL",
                Stream.concat(Stream.of(postgres), postgres.children())
                                .mapToDouble(Track::cpuMicros)
                                .sum()
                        + endedChildrenMicros(postgres));
        micros.put("Kafka", cpuMicros(servers.kafka.handle()));
        micros.put("bank", cpuMicros(ProcessHandle.current()));
        return micros;
    }

    private static double cpuMicros(ProcessHandle process) {
        return (double) process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos() / 1000;
    }

    /** Linux counts them in hundredths of a second. */
    private static double endedChildrenMicros(ProcessHandle parent) {
        try {
            String[] fields =
                    Files.readString(Path.of("/proc/" + parent.pid() + "/stat")).split(" ", -1);
            return (Double.parseDouble(fields[15]) + Double.parseDouble(fields[16])) * 10_000;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
