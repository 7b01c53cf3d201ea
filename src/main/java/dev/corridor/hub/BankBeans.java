package dev.corridor.hub;

import dev.corridor.control.BadConfiguration;
import dev.corridor.control.Settings;
import dev.corridor.delivery.BankComponent;
import dev.corridor.delivery.Banks;
import dev.corridor.delivery.Breakers;
import dev.corridor.delivery.Probe;
import dev.corridor.delivery.Replies;
import dev.corridor.format.Translator;
import dev.corridor.ledger.Lanes;
import dev.corridor.ledger.StrayReplies;
import dev.corridor.payment.Correspondents;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The ways to the correspondents. */
@Configuration(proxyBeanMethods = false)
class BankBeans {

    @Bean
    Translator translator(Settings settings, Correspondents correspondents) {
        return new Translator(settings.bank().bic(), correspondents);
    }

    @Bean
    Replies replies(JdbcClient jdbc) {
        return new Replies(new StrayReplies(jdbc));
    }

    @Bean
    BankBrokers bankBrokers(JmsPoolConnectionFactory artemisPool) {
        return new BankBrokers(artemisPool);
    }

    @Bean
    Banks banks(Settings settings, SslBundles bundles, BankBrokers brokers, Replies replies) {
        return new Banks(settings.links(), tls(bundles), brokers::of, replies);
    }

    @Bean({"bank-http", "bank-jms", "bank-direct"})
    BankComponent bank(Banks banks, Translator translator) {
        return new BankComponent(banks, translator);
    }

    @Bean
    Probe probe(Banks banks, Translator translator, Correspondents correspondents) {
        return new Probe(banks, translator, correspondents);
    }

    @Bean
    Breakers breakers(Banks banks, Lanes lanes, Translator translator) {
        return new Breakers(banks, lanes, translator);
    }

    static Function<String, SSLContext> tls(SslBundles bundles) {
        return name -> {
            try {
                return bundles.getBundle(name).createSslContext();
            } catch (RuntimeException e) {
                throw new BadConfiguration("tls names the bundle " + name
                        + " under spring.ssl.bundle, which cannot be used: "
                        + NestedExceptionUtils.getMostSpecificCause(e).getMessage());
            }
        };
    }
}
