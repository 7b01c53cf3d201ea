package dev.corridor.hub;

import static java.util.Objects.requireNonNullElse;

import dev.corridor.control.CorrespondentSettings;
import dev.corridor.control.Secret;
import dev.corridor.control.Settings;
import dev.corridor.delivery.Link;
import jakarta.jms.ConnectionFactory;
import java.util.HashMap;
import java.util.Map;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;

/** The broker that each correspondent's queues are on: its own, or the hub's. */
final class BankBrokers implements AutoCloseable {
    private final ConnectionFactory hubs;
    private final Map<String, JmsPoolConnectionFactory> own = new HashMap<>();

    BankBrokers(Settings settings, ConnectionFactory hubs) {
        this.hubs = hubs;
        settings.correspondents().forEach((name, correspondent) -> {
            CorrespondentSettings.Broker broker = correspondent.broker();
            if (broker != null) {
                own.put(name, pooled(connections(broker.url(), broker.user(), broker.password())));
            }
        });
    }

    ConnectionFactory of(Link link) {
        return requireNonNullElse(own.get(link.correspondent()), hubs);
    }

    static ActiveMQConnectionFactory connections(Secret url, @Nullable String user, @Nullable Secret password) {
        return new ActiveMQConnectionFactory(url.value(), user, password == null ? null : password.value());
    }

    static JmsPoolConnectionFactory pooled(ActiveMQConnectionFactory connections) {
        JmsPoolConnectionFactory pool = new JmsPoolConnectionFactory();
        pool.setConnectionFactory(connections);
        return pool;
    }

    @Override
    public void close() {
        own.values().forEach(JmsPoolConnectionFactory::stop);
    }
}
