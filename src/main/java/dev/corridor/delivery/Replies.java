package dev.corridor.delivery;

import static java.util.Objects.requireNonNull;

import dev.corridor.format.AnswerTo;
import dev.corridor.format.Json;
import dev.corridor.ledger.StrayReplies;
import dev.corridor.payment.Payload;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** Gives each answer from a queue to the very send or query that it names in its JMSCorrelationID. */
public final class Replies {
    private static final Logger LOG = LoggerFactory.getLogger(Replies.class);
    private static final Pattern OWN_ID = Pattern.compile("corridor-(?:send-(\\d{1,9})|query)-.*");

    private final Map<String, Wait> waiting = new ConcurrentHashMap<>();
    private final StrayReplies strays;

    public Replies(StrayReplies strays) {
        this.strays = strays;
    }

    /** Takes the answers that other nodes have read for this one. */
    public void collect() {
        if (!waiting.isEmpty()) {
            strays.take(
                    waiting.keySet(),
                    (id, reply) -> Optional.ofNullable(waiting.get(id)).ifPresent(wait -> wait.answer.complete(reply)));
        }
    }

    /** @param attempt null for a query */
    Wait expect(@Nullable Integer attempt) {
        Wait wait = new Wait(
                "corridor-" + (attempt == null ? "query" : "send-" + attempt) + "-" + UUID.randomUUID(), attempt);
        waiting.put(wait.correlationId, wait);
        return wait;
    }

    /** Notes for the reports route what the message answers, and hands it to a caller that still waits for it. */
    public void match(Exchange exchange) {
        String id = exchange.getVariable("correlationId", "", String.class);
        Wait wait = waiting.get(String.valueOf(id));
        Matcher own = OWN_ID.matcher(String.valueOf(id));
        if (wait != null) {
            boolean first = wait.answer.complete(
                    Payload.of(requireNonNull(exchange.getMessage().getBody(byte[].class))));
            exchange.setProperty(AnswerTo.PROPERTY, new AnswerTo(wait.attempt, first));
        } else if (own.matches()) {
            passOn(own.group(), exchange);
            exchange.setProperty(
                    AnswerTo.PROPERTY,
                    new AnswerTo(own.group(1) == null ? null : Integer.valueOf(own.group(1)), false));
        } else if (String.valueOf(id).startsWith("ID:")) {
            passOn(String.valueOf(id), exchange);
            // It names a message id that nobody here waits for, which may have been a query's.
            exchange.setProperty(AnswerTo.PROPERTY, new AnswerTo(null, false));
        }
    }

    private void passOn(String id, Exchange exchange) {
        Payload reply = Payload.of(requireNonNull(exchange.getMessage().getBody(byte[].class)));
        try {
            if (reply.size() <= Json.MAX_MESSAGE_BYTES) {
                strays.leave(id, reply);
            }
        } catch (DataAccessException e) {
            LOG.debug(
                    "An answer was not passed on. It is still stored as a report, and whoever waits for it times out.",
                    e);
        }
    }

    final class Wait implements AutoCloseable {
        final String correlationId;
        final CompletableFuture<Payload> answer = new CompletableFuture<>();
        private final @Nullable Integer attempt;
        private String messageId = "";

        private Wait(String correlationId, @Nullable Integer attempt) {
            this.correlationId = correlationId;
            this.attempt = attempt;
        }

        /** Some banks answer with the request's message id instead. */
        void alsoKnownAs(@Nullable String id) {
            if (id != null) {
                messageId = id;
                waiting.put(id, this);
            }
        }

        @Override
        public void close() {
            waiting.remove(correlationId);
            waiting.remove(messageId);
        }
    }
}
