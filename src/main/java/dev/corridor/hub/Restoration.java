package dev.corridor.hub;

import static java.util.Objects.requireNonNull;

import dev.corridor.control.Settings;
import dev.corridor.format.Json;
import dev.corridor.intake.StartOffsets;
import dev.corridor.ledger.Ledger;
import dev.corridor.ledger.Restores;
import dev.corridor.payment.Fact;
import dev.corridor.payment.Payload;
import dev.corridor.payment.State;
import dev.corridor.payment.Uetr;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Notes how far Kafka has been read, and after a restore goes back to that point. */
public final class Restoration {
    private static final Logger LOG = LoggerFactory.getLogger(Restoration.class);

    /** Kafka counts a killed hub as a member until its session has timed out. */
    private static final Duration LEAVING = Duration.ofSeconds(60);

    private final Settings settings;
    private final KafkaClients clients;
    private final StartOffsets starts;
    private final Restores restores;
    private final Ledger ledger;

    Restoration(Settings settings, KafkaClients clients, StartOffsets starts, Restores restores, Ledger ledger) {
        this.settings = settings;
        this.clients = clients;
        this.starts = starts;
        this.restores = restores;
        this.ledger = ledger;
    }

    /** An offset is committed, and an outcome published, only after the ledger holds it. */
    public void mark() throws InterruptedException {
        try (Admin admin = clients.admin();
                var reader = clients.reader()) {
            Map<TopicPartition, Long> offsets = new HashMap<>(reader.endOffsets(
                    partitionsOf(reader, Set.of(settings.topics().outcomes()))));
            for (String group : topicsByGroup().keySet()) {
                admin.listConsumerGroupOffsets(group)
                        .partitionsToOffsetAndMetadata()
                        .get()
                        .forEach((partition, committed) -> offsets.put(partition, committed.offset()));
            }
            restores.mark(offsets.entrySet().stream()
                    .collect(Collectors.toMap(it -> placeOf(it.getKey()), Map.Entry::getValue)));
        } catch (ExecutionException | KafkaException e) {
            LOG.debug("Kafka did not answer. The earlier marks stand, and a restore would only read more.", e);
        }
    }

    void declare() {
        restores.begin();
    }

    /** Each step can be done again, so a start that is cut short is finished by the next, with or without the flag. */
    void takeUp() throws ExecutionException, InterruptedException {

        if (!restores.isPending()) {
            return;
        }
        restores.holdLanes();
        Map<Restores.Place, Long> marks = restores.marks();
        long toReread = 0;
        try (Admin admin = clients.admin();
                var reader = clients.reader()) {
            for (var group : topicsByGroup().entrySet()) {
                awaitNoMembers(admin, group.getKey());
                List<TopicPartition> partitions = partitionsOf(reader, group.getValue());
                Map<TopicPartition, Long> from = startsOf(reader, partitions, marks);
                Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
                for (var end : reader.endOffsets(partitions).entrySet()) {
                    long start = requireNonNull(from.get(end.getKey()));
                    offsets.put(end.getKey(), new OffsetAndMetadata(start));
                    toReread += end.getValue() - start;
                    if (settings.paymentTopics().contains(end.getKey().topic())) {
                        restores.noteGap(placeOf(end.getKey()), start, end.getValue());
                    }
                }
                admin.alterConsumerGroupOffsets(group.getKey(), offsets).all().get();
            }
            readOutcomes(reader, marks);
        }
        Map<Uetr, Fact.Restored> suspects = restores.suspects();
        suspects.entrySet().stream()
                .map(it -> ledger.record(it.getKey(), it.getValue()))
                .toList()
                .forEach(Ledger::await);
        String summary = "every lane is paused; " + suspects.size() + " unfinished payments count as possibly sent; "
                + toReread + " Kafka records are read again";
        restores.end(summary);
        LOG.warn(
                "The ledger is restored: {}. Have JMS, REST and file senders resubmit the gap, and then resume each lane.",
                summary);
    }

    private void readOutcomes(Consumer<?, byte[]> reader, Map<Restores.Place, Long> marks) {
        List<TopicPartition> partitions =
                partitionsOf(reader, Set.of(settings.topics().outcomes()));
        Map<TopicPartition, Long> ends = reader.endOffsets(partitions);
        reader.assign(partitions);
        startsOf(reader, partitions, marks).forEach(reader::seek);
        while (ends.entrySet().stream().anyMatch(end -> reader.position(end.getKey()) < end.getValue())) {
            for (var record : reader.poll(Duration.ofSeconds(1))) {
                JsonNode outcome = Json.read(Payload.of(record.value()));
                restores.noteOutcome(
                        Uetr.parse(outcome.path("uetr").asString()),
                        new Fact.Restored.Told(
                                outcome.path("sequence").asInt(),
                                State.valueOf(outcome.path("state").asString()),
                                outcome.path("reason").stringValue(null),
                                outcome.path("correspondent").asString()));
            }
        }
    }

    private Map<TopicPartition, Long> startsOf(
            Consumer<?, ?> reader, List<TopicPartition> partitions, Map<Restores.Place, Long> marks) {
        Map<TopicPartition, Long> from = new HashMap<>();
        reader.beginningOffsets(partitions).forEach((partition, oldest) -> {
            long wanted = marks.getOrDefault(
                    placeOf(partition), starts.firstOffset(partition).orElse(0L));
            if (wanted < oldest) {
                LOG.error(
                        "Kafka has dropped offsets {} to {} of {}, which the backup may not hold. Reconcile that time by hand.",
                        wanted,
                        oldest - 1,
                        partition);
            }
            from.put(partition, Math.max(wanted, oldest));
        });
        return from;
    }

    private static void awaitNoMembers(Admin admin, String group) throws ExecutionException, InterruptedException {
        Instant limit = Instant.now().plus(LEAVING);
        while (admin.listGroups().all().get().stream()
                .anyMatch(it -> it.groupId().equals(group)
                        && it.groupState()
                                .filter(state -> state != GroupState.EMPTY)
                                .isPresent())) {
            if (Instant.now().isAfter(limit)) {
                throw new IllegalStateException(
                        "another hub is reading as " + group + "; stop every hub before a restore");
            }
            Thread.sleep(500);
        }
    }

    private Map<String, Set<String>> topicsByGroup() {
        String prefix = settings.kafka().prefix();
        return Map.of(
                prefix + ".intake",
                settings.paymentTopics(),
                prefix + ".reports",
                Set.of(settings.topics().reports()));
    }

    private static List<TopicPartition> partitionsOf(Consumer<?, ?> reader, Set<String> topics) {
        return topics.stream()
                .flatMap(topic -> reader.partitionsFor(topic).stream())
                .map(it -> new TopicPartition(it.topic(), it.partition()))
                .toList();
    }

    private static Restores.Place placeOf(TopicPartition partition) {
        return new Restores.Place(partition.topic(), partition.partition());
    }
}
