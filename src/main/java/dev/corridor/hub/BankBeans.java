package dev.corridor.hub;

import dev.corridor.control.BadConfiguration;
import dev.corridor.control.Settings;
import dev.corridor.delivery.BankComponent;
import dev.corridor.delivery.Banks;
import dev.corridor.delivery.Probe;
import dev.corridor.delivery.Replies;
import dev.corridor.format.Translator;
import dev.corridor.payment.Correspondents;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.NestedExceptionUtils;

/** The ways to the correspondents. */
@Configuration(proxyBeanMethods = false)
class BankBeans {

    @Bean
    Translator translator(Settings settings, Correspondents correspondents) {
        return new Translator(settings.bank().bic(), correspondents);
    }

    @Bean
    Replies replies() {
        return new Replies();
    }

    @Bean
    BankBrokers bankBrokers(Settings settings, JmsPoolConnectionFactory artemisPool) {
        return new BankBrokers(settings, artemisPool);
    }

    @Bean
    Banks banks(Settings settings, SslBundles bundles, BankBrokers brokers, Replies replies) {
        return new Banks(
                settings.links(),
                name -> {
                    try {
                        return bundles.getBundle(name).createSslContext();
                    } catch (RuntimeException e) {
                        throw new BadConfiguration("tls names the bundle " + name
                                + " under spring.ssl.bundle, which cannot be used: "
                                + NestedExceptionUtils.getMostSpecificCause(e).getMessage());
                    }
                },
                brokers::of,
                replies);
    }

    @Bean({"bank-http", "bank-jms", "bank-direct"})
    BankComponent bank(Banks banks, Translator translator) {
        return new BankComponent(banks, translator);
    }

    @Bean
    Probe probe(Banks banks, Translator translator, Correspondents correspondents) {
        return new Probe(banks, translator, correspondents);
    }
}
