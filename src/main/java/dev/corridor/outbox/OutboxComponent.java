package dev.corridor.outbox;

import dev.corridor.ledger.Bells;
import dev.corridor.ledger.Channel;
import dev.corridor.ledger.Outbox;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultEndpoint;

/** {@code outbox:outcomes?batch=500} gives a route lists of a channel's entries, and deletes each list that it takes. */
public final class OutboxComponent extends DefaultComponent {
    private final Outbox outbox;
    private final Bells bells;

    public OutboxComponent(Outbox outbox, Bells bells) {
        this.outbox = outbox;
        this.bells = bells;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String name, Map<String, Object> parameters) {
        Channel channel = Stream.of(Channel.values())
                .filter(candidate -> candidate.name().replace('_', '-').equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The outbox has no channel " + name));
        int batch = getAndRemoveParameter(parameters, "batch", Integer.class, 100);
        return new DefaultEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                throw new UnsupportedOperationException("Entries reach the outbox in the commit that causes them");
            }

            @Override
            public Consumer createConsumer(Processor route) {
                return new OutboxConsumer(this, route, outbox, bells, channel, batch);
            }
        };
    }
}
