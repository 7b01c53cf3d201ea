package dev.corridor.hub;

import dev.corridor.control.InForce;
import dev.corridor.control.Settings;
import dev.corridor.delivery.Banks;
import dev.corridor.payment.Correspondents;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.springframework.boot.ssl.SslBundles;

/** Puts changed settings into force in everything but the routes. */
record Connections(InForce inForce, Correspondents correspondents, Banks banks, BankBrokers brokers, StartUp servers) {
    /** Nothing may be under way to the changed correspondents. */
    void change(CamelContext camel, Settings settings, Set<String> changed, SslBundles bundles) {

        brokers.connect(camel, settings);
        banks.connect(settings.links(), changed, BankBeans.tls(bundles));
        inForce.replace(settings);
        correspondents.replaceWith(settings.directory());
    }
}
