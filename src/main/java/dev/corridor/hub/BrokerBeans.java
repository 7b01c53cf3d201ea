package dev.corridor.hub;

import dev.corridor.control.Secret;
import dev.corridor.control.Settings;
import dev.corridor.intake.StartOffsets;
import dev.corridor.ledger.IntakeStarts;
import dev.corridor.retry.TierComponent;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.component.kafka.KafkaConstants;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@Import(KafkaTopics.class)
class BrokerBeans {

    @Bean
    KafkaClients kafkaClients(Settings settings) {
        return new KafkaClients(settings.kafka());
    }

    @Bean
    KafkaComponent kafka(Settings settings, KafkaClients clients) {
        KafkaComponent kafka = new KafkaComponent();
        kafka.setKafkaClientFactory(clients);
        kafka.getConfiguration().setBrokers(settings.kafka().address());
        return kafka;
    }

    @Bean(KafkaConstants.KAFKA_SUBSCRIBE_ADAPTER)
    StartOffsets startOffsets(IntakeStarts starts) {
        return new StartOffsets(starts);
    }

    @Bean
    TierComponent tier(Settings settings, KafkaClients clients) {
        return new TierComponent(settings.topics(), clients::consumerInGroup);
    }

    @Bean
    ActiveMQConnectionFactory artemis(Settings settings) {
        Settings.Artemis artemis = settings.artemis();
        Secret password = artemis.password();
        return new ActiveMQConnectionFactory(
                artemis.address().value(), artemis.user(), password == null ? null : password.value());
    }

    @Bean(destroyMethod = "stop")
    JmsPoolConnectionFactory artemisPool(ActiveMQConnectionFactory artemis) {
        JmsPoolConnectionFactory pool = new JmsPoolConnectionFactory();
        pool.setConnectionFactory(artemis);
        return pool;
    }

    @Bean
    JmsComponent jms(JmsPoolConnectionFactory artemisPool) {
        return JmsComponent.jmsComponent(artemisPool);
    }
}
