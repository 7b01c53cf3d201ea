package dev.corridor.brokers;

import dev.corridor.config.KafkaSettings;
import dev.corridor.intake.kafka.IntakeConsumer;
import dev.corridor.intake.kafka.IntakeOffsets;
import dev.corridor.intake.kafka.LoginRetryingConsumer;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.camel.component.kafka.DefaultKafkaClientFactory;
import org.apache.camel.component.kafka.KafkaClientFactory;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes every Kafka client, so that {@code kafka.properties} reach all of them and the safe settings come last. */
public final class KafkaClients implements KafkaClientFactory {
    private final KafkaSettings settings;

    private final Supplier<KafkaSettings> current;

    /** @param current a reload can change only the password in it */
    public KafkaClients(Supplier<KafkaSettings> current) {
        this.settings = current.get();
        this.current = current;
    }

    public Producer<byte[], byte[]> producer() {
        Properties base = new Properties();
        base.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 10_000);
        base.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000);
        base.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 15_000);
        return new KafkaProducer<>(forProducer(base), new ByteArraySerializer(), new ByteArraySerializer());
    }

    public Admin admin() {
        Properties base = new Properties();
        base.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, 15_000);
        base.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, 30_000);
        return Admin.create(configured(base));
    }

    public Consumer<byte[], byte[]> consumerInGroup(String group) {
        Properties base = new Properties();
        base.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        base.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 1024 * 1024);
        return new KafkaConsumer<>(forConsumer(base), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** In no group, for looking at a partition's head. */
    public Consumer<byte[], byte[]> reader() {
        Properties base = new Properties();
        base.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 1024);
        base.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);
        return new KafkaConsumer<>(forConsumer(base), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** In no group, for reading a topic through. */
    public KafkaConsumer<byte[], byte[]> bulkReader() {
        Properties base = new Properties();
        base.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5_000);
        base.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);
        return new KafkaConsumer<>(forConsumer(base), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** For the routes that take payments and reports in. */
    public KafkaClientFactory forIntake(IntakeOffsets offsets) {
        return new DefaultKafkaClientFactory() {
            @Override
            public Consumer<?, ?> getConsumer(Properties camels) {
                return IntakeConsumer.create(forConsumer(camels), offsets);
            }
        };
    }

    @Override
    public Consumer<?, ?> getConsumer(Properties camels) {
        boolean hubsOwn = camels.getProperty(ConsumerConfig.GROUP_ID_CONFIG, "").equals(settings.prefix() + ".replay");
        return hubsOwn
                ? new LoginRetryingConsumer<>(forConsumer(camels), null, null)
                : new KafkaConsumer<>(forConsumer(camels));
    }

    @Override
    public Producer<?, ?> getProducer(Properties camels) {
        return new KafkaProducer<>(forProducer(camels));
    }

    private Properties forProducer(Properties base) {
        Properties properties = configured(base);
        properties.put(ProducerConfig.ACKS_CONFIG, "all");
        return properties;
    }

    @Override
    public String getBrokers(KafkaConfiguration endpoint) {
        return endpoint.getBrokers();
    }

    private Properties forConsumer(Properties base) {
        Properties properties = configured(base);
        // Otherwise the hub would pay what a sender rolled back.
        properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        String group = properties.getProperty(ConsumerConfig.GROUP_ID_CONFIG, "");
        if (group.startsWith(settings.prefix() + ".")) {
            properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
            properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
            if (!settings.properties().containsKey(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG)) {
                // The group's heartbeat thread wakes this often, also while nothing happens.
                properties.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 1_000);
            }
            if (settings.embeddedPort().isPresent()) {
                // The broker has only this hub, which after a crash need not wait for its own session to lapse.
                properties.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, group);
            }
        }
        return properties;
    }

    private Properties configured(Properties base) {
        Properties properties = new Properties();
        properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, settings.address());
        properties.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        properties.putAll(base);
        properties.putAll(settings.properties());
        if (settings.hasPasswordLogin()) {
            properties.put(SaslConfigs.SASL_CLIENT_CALLBACK_HANDLER_CLASS, CurrentKafkaLogin.class);
            properties.put(CurrentKafkaLogin.SETTINGS, current);
        }
        // One group for all would send each record to only one of the routes.
        Optional.ofNullable(base.get(ConsumerConfig.GROUP_ID_CONFIG))
                .ifPresent(group -> properties.put(ConsumerConfig.GROUP_ID_CONFIG, group));
        return properties;
    }
}
