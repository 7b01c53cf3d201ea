package dev.corridor.intake;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Route;
import org.apache.camel.component.jms.JmsEndpoint;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.camel.spi.RoutePolicy;
import org.apache.camel.spi.RoutePolicyFactory;
import org.apache.camel.support.RoutePolicySupport;
import org.apache.camel.support.SynchronizationAdapter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands at every route that reads the hub's intake topics and queues, and lets nothing be acknowledged that the
 * ledger does not hold. A route that is cut short or mis-edited is still valid YAML, so this is not left to the route.
 */
public final class Doorkeeper implements RoutePolicyFactory {
    private static final Logger LOG = LoggerFactory.getLogger(Doorkeeper.class);

    /** One broker's way of handing messages over. */
    interface Door {
        /** Replaces the exchange's message with a fresh one, so that no outsider's header can steer a route. */
        Delivery open(Exchange exchange) throws Exception;
    }

    record Delivery(List<Arrival> arrivals, Runnable acknowledge) {}

    private final Set<String> topics;
    private final Supplier<Set<String>> queues;

    public Doorkeeper(Set<String> topics, Supplier<Set<String>> queues) {
        this.topics = topics;
        this.queues = queues;
    }

    @Override
    public RoutePolicy createRoutePolicy(CamelContext camel, String routeId, NamedNode definition) {
        return new Guard();
    }

    private @Nullable Door doorOf(Endpoint endpoint) {
        if (endpoint instanceof KafkaEndpoint kafka
                && Stream.of(kafka.getConfiguration().getTopic().split(",")).anyMatch(topics::contains)) {
            return new KafkaDoor(kafka);
        }
        if (endpoint instanceof JmsEndpoint jms && queues.get().contains(jms.getDestinationName())) {
            return new JmsDoor(jms);
        }
        return null;
    }

    private final class Guard extends RoutePolicySupport {
        private @Nullable Door door;

        @Override
        public void onInit(Route route) {
            super.onInit(route);
            door = doorOf(route.getEndpoint());
        }

        @Override
        public void onExchangeBegin(Route route, Exchange exchange) {
            if (door == null) {
                return;
            }
            try {
                exchange.getExchangeExtension().addOnCompletion(new Exit(route, door.open(exchange)));
            } catch (Exception e) {
                exchange.setException(e);
                exchange.setRouteStop(true);
            }
        }

        private final class Exit extends SynchronizationAdapter {
            private final Route route;
            private final Delivery delivery;

            Exit(Route route, Delivery delivery) {
                this.route = route;
                this.delivery = delivery;
            }

            @Override
            public boolean allowHandover() {
                return false;
            }

            @Override
            public void onDone(Exchange exchange) {
                if (exchange.getException() != null) {
                    return;
                }
                if (delivery.arrivals().stream().allMatch(Arrival::isKept)) {
                    delivery.acknowledge().run();
                    return;
                }
                String fault = "Route " + route.getId() + " ended without storing a message in the ledger";
                exchange.setException(new IllegalStateException(fault));
                // Going on would use up the broker's redeliveries, and it may then drop the message.
                LOG.error("{}. The message stays with its broker, and the route is stopped.", fault);
                stopRouteAsync(route);
            }
        }
    }
}
