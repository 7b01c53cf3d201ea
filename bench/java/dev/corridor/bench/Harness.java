package dev.corridor.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Sends one contender payments, and times it by the bank's book. */
record Harness(Backends servers, Bank bank, Contender contender, Sender sender) {
    /** Without progress. */
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    Harness(Backends servers, Bank bank, Contender contender) {
        this(servers, bank, contender, Sender.PLAIN);
    }

    /**
     * @param recordingSeconds at most, from the last debit until all is stored and published
     * @param cpuMicros for each payment, by process
     */
    record Drain(
            double perSecond,
            double recordingSeconds,
            Map<String, Double> cpuMicros,
            double percentStolen,
            long lost,
            long paidTwice) {}

    Harness with(Sender other) {
        return new Harness(servers, bank, contender, other);
    }

    void warmUp(int payments, String correspondent) throws InterruptedException {
        Drain drain = drain(payments, correspondent);
        if (drain.lost() + drain.paidTwice() > 0) {
            throw new IllegalStateException(contender.name() + " lost or doubled payments while warming up: " + drain);
        }
    }

    Drain drain(int payments, String correspondent) throws InterruptedException {
        if (sender == Sender.REPORTED) {
            try (var reports =
                    new KafkaProducer<>(servers.kafkaClient(), new StringSerializer(), new StringSerializer())) {
                bank.book().onPaid(uetr -> {
                    var unused = reports.send(new ProducerRecord<>(
                            contender.id() + ".reports",
                            "key-" + uetr,
                            "{\"uetr\": \"" + uetr + "\", \"status\": \"ACSC\"}"));
                });
                return drainKafka(payments, correspondent);
            }
        }
        if (sender != Sender.QUEUE && sender != Sender.REST) {
            return drainKafka(payments, correspondent);
        }
        long before = bank.book().totals().paid();
        List<String> uetrs = Stream.generate(() -> UUID.randomUUID().toString())
                .limit(payments)
                .toList();
        List<String> messages =
                uetrs.stream().map(id -> sender.payment(id, correspondent)).toList();
        OtherWaysIn.Start start = sender == Sender.QUEUE
                ? new OtherWaysIn(this).enqueue(messages)
                : new OtherWaysIn(this).post(messages, 64);
        return timeFrom(start.at(), before, uetrs, start.cpu(), start.ticks());
    }

    /** The backlog is written in one open transaction, and its commit releases it. */
    private Drain drainKafka(int payments, String correspondent) throws InterruptedException {
        long before = bank.book().totals().paid();
        List<String> uetrs;
        Map<String, Double> cpu;
        CpuTicks cpuTicks;
        Instant released;
        try (var producer = transactionalProducer()) {
            uetrs = write(producer, payments, correspondent, null);
            cpu = cpuMicros();
            cpuTicks = CpuTicks.now();
            released = Instant.now();
            producer.commitTransaction();
        }
        return timeFrom(released, before, uetrs, cpu, cpuTicks);
    }

    /** The backlog is stored first, and is all due at that time. */
    Drain drainFrom(Instant opening, int payments, String correspondent) throws InterruptedException {
        long before = bank.book().totals().paid();
        List<String> uetrs;
        try (var producer = transactionalProducer()) {
            uetrs = write(producer, payments, correspondent, opening);
            producer.commitTransaction();
        }
        Thread.sleep(Math.max(0, Duration.between(Instant.now(), opening).toMillis() - 1000));
        long scheduled = sql().sql("select coalesce(sum(payments), 0) from tallies where state = 'SCHEDULED'")
                .query(Long.class)
                .single();
        System.out.printf("%,d of %,d payments were SCHEDULED a second before their time%n", scheduled, payments);
        return timeFrom(opening, before, uetrs, cpuMicros(), CpuTicks.now());
    }

    private Drain timeFrom(
            Instant released, long before, List<String> uetrs, Map<String, Double> cpu, CpuTicks cpuTicks)
            throws InterruptedException {
        int payments = uetrs.size();
        if (awaitNone(() -> before + payments - bank.book().totals().paid())) {
            awaitFinished();
        }
        Instant finished = Instant.now();
        double stolen = cpuTicks.percentStolenSince();
        Map<String, Double> spent = cpuMicros();
        spent.replaceAll((process, micros) -> (micros - cpu.get(process)) / payments);
        List<List<Book.Booking>> paid = uetrs.stream()
                .map(uetr -> bank.book().page(uetr).debits())
                .filter(debits -> !debits.isEmpty())
                .toList();
        Instant last = paid.stream()
                .map(debits -> debits.get(0).bookedAt())
                .max(Instant::compareTo)
                .orElse(finished);
        awaitIndexed();
        Drain drain = new Drain(
                paid.size() / seconds(released, sender == Sender.REPORTED ? finished : last),
                seconds(last, finished),
                spent,
                stolen,
                payments - paid.size(),
                paid.stream().filter(debits -> debits.size() > 1).count());
        System.out.printf(
                "  %s: %,.0f a second, %.0f µs of its own and %.0f of PostgreSQL's%n",
                contender.name(), drain.perSecond(), spent.get("itself"), spent.get("PostgreSQL"));
        return drain;
    }

    /** Leaves payments with the hub, for a bank that will not pay them. */
    void addBacklog(int payments, String state, long inThatState) throws InterruptedException {
        try (var producer = transactionalProducer()) {
            write(producer, payments, "failing", null);
            producer.commitTransaction();
        }
        JdbcClient sql = sql();
        String count = "select coalesce(sum(payments), 0) from tallies where correspondent = 'failing' and state = ?";
        if (!awaitNone(() ->
                inThatState - sql.sql(count).param(state).query(Long.class).single())) {
            throw new IllegalStateException(inThatState + " payments did not become " + state);
        }
        awaitFinished();
    }

    /** The search index catches up after a burst, and must not do so in another contender's round. */
    void awaitIndexed() throws InterruptedException {
        JdbcClient sql = sql();
        if (sql.sql("select to_regclass('search_queue') is not null")
                        .query(Boolean.class)
                        .single()
                && !awaitNone(() -> sql.sql("select count(*) from search_queue")
                        .query(Long.class)
                        .single())) {
            throw new IllegalStateException(contender.name() + " has stopped indexing");
        }
    }

    private void awaitFinished() throws InterruptedException {
        JdbcClient sql = sql();
        if (!awaitNone(() -> sql.sql(contender.unfinished()).query(Long.class).single())) {
            throw new IllegalStateException(contender.name() + " left paid payments unrecorded");
        }
    }

    /** Sorted milliseconds from the time at which each payment was due to be produced to its request at the bank. */
    double[] latencies(int perSecond, Duration length) throws InterruptedException {
        long before = bank.book().totals().paid();
        List<String> uetrs = new ArrayList<>();
        Duration gap = Duration.ofSeconds(1).dividedBy(perSecond);
        Instant start;
        try (var producer =
                new KafkaProducer<>(servers.kafkaClient(), new ByteArraySerializer(), new ByteArraySerializer())) {
            int partitions = producer.partitionsFor(sender.topicOf(contender)).size();
            start = Instant.now();
            while (uetrs.size() < length.dividedBy(gap)) {
                LockSupport.parkNanos(Duration.between(Instant.now(), start.plus(gap.multipliedBy(uetrs.size())))
                        .toNanos());
                uetrs.add(send(producer, uetrs.size() % partitions, "northgate", null));
            }
        }
        awaitNone(() -> before + uetrs.size() - bank.book().totals().paid());
        awaitFinished();
        double[] millis = new double[uetrs.size()];
        for (int i = 0; i < millis.length; i++) {
            Book.Page page = bank.book().page(uetrs.get(i));
            if (page.debits().size() != 1) {
                throw new IllegalStateException(contender.name() + " lost or doubled " + uetrs.get(i));
            }
            millis[i] = 1000
                    * seconds(
                            start.plus(gap.multipliedBy(i)),
                            page.requests().get(0).at());
        }
        Arrays.sort(millis);
        return millis;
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

    /** Evenly, or a consumer for each partition would wait for the fullest. Gives the UETRs. */
    private List<String> write(
            KafkaProducer<byte[], byte[]> producer, int payments, String correspondent, Instant sendAfter) {
        int partitions = producer.partitionsFor(sender.topicOf(contender)).size();
        List<String> uetrs = IntStream.range(0, payments)
                .mapToObj(i -> send(producer, i % partitions, correspondent, sendAfter))
                .toList();
        producer.flush();
        return uetrs;
    }

    private String send(
            KafkaProducer<byte[], byte[]> producer, int partition, String correspondent, Instant sendAfter) {
        String id = UUID.randomUUID().toString();
        String payment = sender.payment(id, correspondent);
        if (sendAfter != null) {
            payment = "{\"sendAfter\": \"" + sendAfter + "\", " + payment.substring(1);
        }
        var unused = producer.send(new ProducerRecord<>(
                sender.topicOf(contender), partition, id.getBytes(UTF_8), payment.getBytes(UTF_8)));
        return id;
    }

    private static double seconds(Instant from, Instant to) {
        return (double) Duration.between(from, to).toNanos() / 1e9;
    }

    /** False once progress has stopped. */
    private static boolean awaitNone(LongSupplier left) throws InterruptedException {
        long least = Long.MAX_VALUE;
        Instant limit = Instant.MAX;
        for (long now; (now = left.getAsLong()) > 0; Thread.sleep(100)) {
            if (now < least) {
                least = now;
                limit = Instant.now().plus(TIMEOUT);
            } else if (Instant.now().isAfter(limit)) {
                return false;
            }
        }
        return true;
    }

    Map<String, Double> cpuMicros() {
        Map<String, Double> micros = new LinkedHashMap<>();
        micros.put("itself", cpuMicros(contender.process().handle()));
        ProcessHandle postgres = servers.postgres.server.handle();
        micros.put(
                "PostgreSQL",
                Stream.concat(Stream.of(postgres), postgres.children())
                                .mapToDouble(Harness::cpuMicros)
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
