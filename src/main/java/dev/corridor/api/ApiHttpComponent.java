package dev.corridor.api;

import static java.util.Objects.requireNonNullElse;

import dev.corridor.http.Problem;
import dev.corridor.intake.InboundMessage;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.component.platform.http.PlatformHttpComponent;
import org.apache.camel.component.platform.http.PlatformHttpEndpoint;
import org.apache.camel.component.platform.http.spi.PlatformHttpConsumer;
import org.apache.camel.component.platform.http.springboot.SpringBootPlatformHttpConsumer;
import org.apache.camel.component.platform.http.springboot.SpringBootPlatformHttpEngine;
import org.jspecify.annotations.Nullable;

/** The {@code platform-http:} component, made fit for routes that are stopped and started. */
public final class ApiHttpComponent extends PlatformHttpComponent {
    public ApiHttpComponent(int port) {
        // On the server's own threads: Camel's default would queue every request behind eight.
        Executor inPlace = Runnable::run;
        setEngine(new SpringBootPlatformHttpEngine(port, inPlace) {
            @Override
            public PlatformHttpConsumer createConsumer(PlatformHttpEndpoint endpoint, Processor route) {
                return new ApiConsumer(
                        endpoint,
                        exchange -> {
                            route.process(exchange);
                            failIfUnstored(exchange);
                        },
                        inPlace);
            }
        });
    }

    /** A route that stops early would answer 200, which a sender takes for an acknowledgement. */
    private static void failIfUnstored(Exchange exchange) {
        boolean success = exchange.getException() == null
                && requireNonNullElse(exchange.getMessage().getHeader(Exchange.HTTP_RESPONSE_CODE, Integer.class), 200)
                        < 300;
        if (success
                && InboundMessage.find(exchange)
                        .filter(message -> !message.isStored())
                        .isPresent()) {
            Problem problem = new Problem(500, "The message was not stored: a route ended before that step.");
            new ApiCall(exchange).answer(problem.status(), Problem.MEDIA_TYPE, problem.document());
        }
    }

    /** Camel would remove the path's other methods too; and a 404 would tell a sender that its payment is unknown. */
    @Override
    public void removeHttpEndpoint(String path) {}

    private static final class ApiConsumer extends SpringBootPlatformHttpConsumer {
        ApiConsumer(PlatformHttpEndpoint endpoint, Processor route, Executor threads) {
            super(endpoint, route, threads);
        }

        @Override
        public @Nullable CompletableFuture<Void> service(HttpServletRequest request, HttpServletResponse response) {
            if (isStarted()) {
                CompletableFuture<Void> answer = super.service(request, response);
                // Given a future, even one that is done, Spring would send the request through every filter again.
                return answer.isDone() && !answer.isCompletedExceptionally() ? null : answer;
            }
            try {
                new Problem(503, "The request was not carried out: its route is stopped. Send it again later.")
                        .write(response);
                return null;
            } catch (IOException e) {
                return CompletableFuture.failedFuture(e);
            }
        }
    }
}
