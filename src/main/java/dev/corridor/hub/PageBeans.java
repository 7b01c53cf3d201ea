package dev.corridor.hub;

import dev.corridor.api.PageAccess;
import dev.corridor.control.InForce;
import dev.corridor.ledger.Logbook;
import dev.corridor.manage.Beans;
import dev.corridor.manage.Hawtio;
import dev.corridor.manage.Jolokia;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/** What a browser is served, and what stands behind it. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication
@Import({Hawtio.class, Beans.class})
@ComponentScan("dev.corridor.console")
class PageBeans {
    @Bean
    @Order(0)
    SecurityFilterChain pageAccess(HttpSecurity http, InForce inForce) {
        return PageAccess.rules(http, inForce::users);
    }

    @Bean
    ServletRegistrationBean<Jolokia> jolokia(Logbook logbook) {
        var servlet = new ServletRegistrationBean<>(new Jolokia(logbook), "/hawtio/jolokia/*");
        servlet.setInitParameters(Map.of(
                "includeStackTrace",
                "false",
                "discoveryEnabled",
                "false",
                "disableDetectors",
                "true",
                "mimeType",
                "application/json"));
        return servlet;
    }
}
