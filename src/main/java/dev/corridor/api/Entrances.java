package dev.corridor.api;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.camel.Processor;
import org.apache.camel.component.platform.http.PlatformHttpComponent;
import org.apache.camel.component.platform.http.PlatformHttpEndpoint;
import org.apache.camel.component.platform.http.spi.PlatformHttpConsumer;
import org.apache.camel.component.platform.http.springboot.SpringBootPlatformHttpConsumer;
import org.apache.camel.component.platform.http.springboot.SpringBootPlatformHttpEngine;

/** The {@code platform-http:} component, made fit for routes that are stopped and started. */
public final class Entrances extends PlatformHttpComponent {
    public Entrances(int port) {
        // On the server's own threads: Camel's default would queue every request behind eight.
        Executor inPlace = Runnable::run;
        setEngine(new SpringBootPlatformHttpEngine(port, inPlace) {
            @Override
            public PlatformHttpConsumer createConsumer(PlatformHttpEndpoint endpoint, Processor route) {
                return new Entrance(endpoint, route, inPlace);
            }
        });
    }

    /** Camel would remove the path's other methods too; and a 404 would tell a sender that its payment is unknown. */
    @Override
    public void removeHttpEndpoint(String path) {}

    private static final class Entrance extends SpringBootPlatformHttpConsumer {
        Entrance(PlatformHttpEndpoint endpoint, Processor route, Executor threads) {
            super(endpoint, route, threads);
        }

        @Override
        public CompletableFuture<Void> service(HttpServletRequest request, HttpServletResponse response) {
            if (isStarted()) {
                return super.service(request, response);
            }
            try {
                new Problem(503, "The request was not carried out: its route is stopped. Send it again later.")
                        .write(response);
                return CompletableFuture.completedFuture(null);
            } catch (IOException e) {
                return CompletableFuture.failedFuture(e);
            }
        }
    }
}
