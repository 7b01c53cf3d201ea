package dev.corridor.intake;

import static java.util.Objects.requireNonNull;

import dev.corridor.ledger.IntakeStarts;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.camel.component.kafka.consumer.support.subcription.SubscribeAdapter;
import org.apache.camel.component.kafka.consumer.support.subcription.TopicInfo;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Where to begin on a sender's own topic. {@code start-from} is resolved once and kept in the ledger: were it applied
 * again after Kafka forgot an idle group's offsets, it would skip payments or pay the topic's history.
 */
public final class StartOffsets implements SubscribeAdapter {
    private final IntakeStarts starts;
    private final Map<TopicPartition, Long> firstOffsets = new ConcurrentHashMap<>();

    public StartOffsets(IntakeStarts starts) {
        this.starts = starts;
    }

    public void resolve(Admin kafka, String topic, OffsetSpec from) throws ExecutionException, InterruptedException {
        if (starts.of(topic).isEmpty()) {
            Map<Integer, Long> ends = offsets(kafka, topic, OffsetSpec.latest());
            Map<Integer, Long> first = offsets(kafka, topic, from);
            // A partition with nothing since that time has no offset for it.
            first.replaceAll((partition, offset) -> offset < 0 ? ends.getOrDefault(partition, 0L) : offset);
            starts.keep(topic, first);
        }
        starts.of(topic).forEach((partition, offset) -> firstOffsets.put(new TopicPartition(topic, partition), offset));
    }

    public Optional<Long> firstOffset(TopicPartition partition) {
        return Optional.ofNullable(firstOffsets.get(partition));
    }

    private static Map<Integer, Long> offsets(Admin kafka, String topic, OffsetSpec spec)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, OffsetSpec> question = new HashMap<>();
        kafka.describeTopics(List.of(topic))
                .allTopicNames()
                .get()
                .values()
                .forEach(description -> description
                        .partitions()
                        .forEach(partition -> question.put(new TopicPartition(topic, partition.partition()), spec)));
        Map<Integer, Long> offsets = new HashMap<>();
        kafka.listOffsets(question)
                .all()
                .get()
                .forEach((partition, at) -> offsets.put(partition.partition(), at.offset()));
        return offsets;
    }

    @Override
    public void subscribe(Consumer<?, ?> consumer, ConsumerRebalanceListener camels, TopicInfo topics) {
        ConsumerRebalanceListener listener = new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                camels.onPartitionsRevoked(partitions);
            }

            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                camels.onPartitionsAssigned(partitions);
                seekUncommitted(consumer, partitions);
            }
        };
        if (topics.isPattern()) {
            consumer.subscribe(topics.getPattern(), listener);
        } else {
            consumer.subscribe(topics.getTopics(), listener);
        }
    }

    private void seekUncommitted(Consumer<?, ?> consumer, Collection<TopicPartition> assigned) {
        Set<TopicPartition> started =
                assigned.stream().filter(firstOffsets::containsKey).collect(Collectors.toSet());
        if (!started.isEmpty()) {
            Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(started);
            started.stream()
                    .filter(partition -> committed.get(partition) == null)
                    .forEach(partition -> consumer.seek(partition, requireNonNull(firstOffsets.get(partition))));
        }
    }
}
