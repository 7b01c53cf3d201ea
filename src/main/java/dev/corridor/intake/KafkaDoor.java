package dev.corridor.intake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.corridor.ledger.Origin;
import dev.corridor.ledger.Original;
import dev.corridor.payment.Payload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.component.kafka.KafkaConstants;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.camel.component.kafka.PollOnError;
import org.apache.camel.component.kafka.consumer.DefaultKafkaManualCommit;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.apache.camel.support.DefaultMessage;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a poll into a list of arrivals, and commits each partition's offset once all are stored. */
final class KafkaDoor implements Doorkeeper.Door {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaDoor.class);

    /** Sets what no route may vary: with Camel's defaults, a record that fails or cannot be decoded is skipped. */
    KafkaDoor(KafkaEndpoint endpoint) {
        KafkaConfiguration kafka = endpoint.getConfiguration();
        kafka.setAutoCommitEnable(false);
        kafka.setAllowManualCommit(true);
        kafka.setBreakOnFirstError(true);
        kafka.setBatching(true);
        kafka.setAutoOffsetReset("earliest");
        kafka.setPollOnError(PollOnError.RECONNECT);
        kafka.setKeyDeserializer(ByteArrayDeserializer.class.getName());
        kafka.setValueDeserializer(ByteArrayDeserializer.class.getName());
        kafka.setHeaderFilterStrategy(new NoHeaders());
        if (kafka.getGroupId() == null) {
            throw new IllegalArgumentException("A route that takes payments or reports from Kafka needs a groupId");
        }
    }

    @Override
    public Doorkeeper.Delivery open(Exchange exchange) {
        Message poll = exchange.getMessage();
        var commit = header(poll, KafkaConstants.MANUAL_COMMIT, DefaultKafkaManualCommit.class);
        List<Arrival> arrivals = new ArrayList<>();
        Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>();
        for (Object item : requireNonNull(poll.getBody(List.class))) {
            Message record = ((Exchange) item).getMessage();
            String topic = header(record, KafkaConstants.TOPIC, String.class);
            int partition = header(record, KafkaConstants.PARTITION, Integer.class);
            long offset = header(record, KafkaConstants.OFFSET, Long.class);
            arrivals.add(arrival(record, new Origin(Origin.Via.KAFKA, topic, partition, offset, null)));
            next.put(new TopicPartition(topic, partition), new OffsetAndMetadata(offset + 1));
        }
        exchange.setIn(new DefaultMessage(exchange));
        exchange.getIn().setBody(List.copyOf(arrivals));
        // Camel's own handle covers one partition. A commit that fails only means that duplicates are read.
        return new Doorkeeper.Delivery(
                arrivals,
                () -> commit.getCamelExchangePayload().consumer.commitAsync(next, (offsets, failure) -> {
                    if (failure != null) {
                        LOG.info(
                                "Offsets were not committed, so some records will be read again: {}",
                                failure.toString());
                    }
                }));
    }

    private static Arrival arrival(Message record, Origin origin) {
        List<Original.Header> headers = new ArrayList<>();
        header(record, KafkaConstants.HEADERS, Headers.class)
                .forEach(header ->
                        headers.add(Original.Header.of(header.key(), requireNonNullElse(header.value(), new byte[0]))));
        byte[] value = requireNonNullElse((byte[]) record.getBody(), new byte[0]);
        return new Arrival(new Original(origin, headers, Payload.of(value)));
    }

    private static <T> T header(Message message, String name, Class<T> type) {
        return requireNonNull(message.getHeader(name, type), name);
    }

    private static final class NoHeaders implements HeaderFilterStrategy {
        @Override
        public boolean applyFilterToCamelHeaders(String name, @Nullable Object value, Exchange exchange) {
            return true;
        }

        @Override
        public boolean applyFilterToExternalHeaders(String name, @Nullable Object value, Exchange exchange) {
            return true;
        }
    }
}
