package dev.corridor.retry;

import dev.corridor.format.Topics;
import dev.corridor.payment.Tier;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.kafka.clients.consumer.Consumer;

/** {@code tier:10s} gives a route the UETRs of records that have waited their time on that retry topic. */
public final class TierComponent extends DefaultComponent {
    private final Topics topics;
    private final Function<String, Consumer<byte[], byte[]>> consumerInGroup;

    public TierComponent(Topics topics, Function<String, Consumer<byte[], byte[]>> consumerInGroup) {
        this.topics = topics;
        this.consumerInGroup = consumerInGroup;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String label, Map<String, Object> parameters) {
        Tier tier = Stream.of(Tier.values())
                .filter(candidate -> candidate.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The tiers are 1s, 10s, 1m and 10m"));
        String topic = topics.retry(tier);
        return new DefaultEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                throw new UnsupportedOperationException("Records reach a tier through the outbox");
            }

            @Override
            public org.apache.camel.Consumer createConsumer(Processor route) {
                return new TierConsumer(this, route, topic, tier.hold(), () -> consumerInGroup.apply(topic));
            }
        };
    }
}
