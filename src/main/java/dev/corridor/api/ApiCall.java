package dev.corridor.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.corridor.config.User;
import dev.corridor.format.json.FieldReader;
import dev.corridor.format.json.Json;
import dev.corridor.http.BodyLimitFilter;
import dev.corridor.http.Problem;
import dev.corridor.intake.InboundMessage;
import dev.corridor.ledger.Origin;
import dev.corridor.ledger.OriginalMessage;
import dev.corridor.ledger.query.Page;
import dev.corridor.payment.model.Excerpt;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Uetr;
import dev.corridor.security.BearerTokens;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.platform.http.springboot.PlatformHttpMessage;
import org.apache.camel.support.DefaultMessage;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One HTTP request and its answer. It reads the servlet's request: Camel's headers mix path, query and headers. */
final class ApiCall {
    private static final String PROPERTY = "CorridorCall";
    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 1000;

    private final Exchange exchange;
    private final HttpServletRequest request;

    ApiCall(Exchange exchange) {
        this.exchange = exchange;
        if (exchange.getProperty(PROPERTY) == null) {
            exchange.setProperty(PROPERTY, ((PlatformHttpMessage) exchange.getIn()).getRequest());
        }
        this.request = requireNonNull(exchange.getProperty(PROPERTY, HttpServletRequest.class));
    }

    User user() {
        return (User) request.getAttribute(BearerTokens.USER);
    }

    Payload body() {
        return (Payload) request.getAttribute(BodyLimitFilter.BODY);
    }

    Payload bodyAsSent() {
        return request.getAttribute(BodyLimitFilter.SIGNED) instanceof Payload gzipped ? gzipped : body();
    }

    /** The path with its query, as they were sent. */
    String target() {
        return request.getRequestURI() + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
    }

    String header(String name) {
        return requireNonNullElse(request.getHeader(name), "");
    }

    /** The body of a request that is a batch. */
    Path file() {
        return (Path) request.getAttribute(BodyLimitFilter.FILE);
    }

    List<OriginalMessage.Header> headers(Pattern names) {
        return Collections.list(request.getHeaderNames()).stream()
                .filter(names.asMatchPredicate())
                .sorted()
                .flatMap(name -> Collections.list(request.getHeaders(name)).stream()
                        .map(value -> OriginalMessage.Header.of(name.toLowerCase(Locale.ROOT), value.getBytes(UTF_8))))
                .filter(InboundMessage::isWorthKeeping)
                .toList();
    }

    /** The id in {@code /api/things/ID}. The hub's own ids are random UUIDs, and so have a UETR's form. */
    Optional<UUID> pathId() {
        return Uetr.tryParse(pathName()).map(Uetr::value);
    }

    /** From the path itself, since a header or query could give another. */
    String pathName() {
        return request.getServletPath().split("/", -1)[3];
    }

    /** Hands the request to intake, without its headers, so that none can steer a route. */
    void toInboundMessage() {
        List<OriginalMessage.Header> keys = Stream.of("Idempotency-Key", "traceparent")
                .flatMap(name -> Collections.list(request.getHeaders(name)).stream()
                        .map(value -> OriginalMessage.Header.of(name, value.getBytes(UTF_8))))
                .toList();
        OriginalMessage original = new OriginalMessage(Origin.of(Origin.Via.REST, user().name(), null), keys, body());
        newMessage().setBody(new InboundMessage(original).limitedTo(user().correspondents()));
    }

    Query query(String... known) {
        return new Query(request, Set.of(known));
    }

    void answer(int status, Object json) {
        answer(status, "application/json", Json.write(json));
        exchange.getMessage().setHeader(Exchange.HTTP_CHUNKED, false);
    }

    /** For an answer that would not fit the heap. */
    void answerThroughFile(String mediaType, IOConsumer<Path> writer) throws IOException {
        Path file = Files.createTempFile("corridor-answer-", "");
        try {
            writer.accept(file);
            answer(200, mediaType, Payload.EMPTY);
            exchange.getMessage().setBody(Files.newInputStream(file));
        } finally {
            // An open stream reads on.
            Files.deleteIfExists(file);
        }
    }

    <T> void answer(Page<T> page, Function<T, Object> view) {
        answer(200, json(page, view));
    }

    static <T> ObjectNode json(Page<T> page, Function<T, Object> view) {
        ObjectNode json = Json.object();
        json.set("items", Json.tree(page.items().stream().map(view).toList()));
        return json.put("next", page.next() == null ? null : page.next().toString());
    }

    /** In a fresh message, or Camel would echo the request's headers, token and all. */
    void answer(int status, String mediaType, Payload body) {
        Message answer = newMessage();
        answer.setHeader(Exchange.HTTP_RESPONSE_CODE, status);
        answer.setHeader(Exchange.CONTENT_TYPE, mediaType);
        answer.setBody(body.bytes());
    }

    private Message newMessage() {
        exchange.setMessage(new DefaultMessage(exchange));
        return exchange.getMessage();
    }

    /** A request's parameters. An unknown one is refused: a misspelt filter would otherwise match everything. */
    static final class Query {
        private final HttpServletRequest request;

        private Query(HttpServletRequest request, Set<String> known) {
            this.request = request;
            request.getParameterMap().forEach((name, values) -> {
                if (!known.contains(name)) {
                    throw Problem.badField(
                            Excerpt.of(name, 60), "is not a known parameter; known: " + new TreeSet<>(known));
                }
                if (values.length > 1) {
                    throw Problem.badField(name, "is given twice");
                }
            });
        }

        <T> @Nullable T get(String name, Function<String, T> parser) {
            String value = request.getParameter(name);
            try {
                return value == null || value.isBlank() ? null : parser.apply(FieldReader.text(Json.tree(value)));
            } catch (IllegalArgumentException e) {
                throw Problem.badField(name, String.valueOf(e.getMessage()));
            }
        }

        boolean flag(String name) {
            return Boolean.TRUE.equals(get(name, text -> {
                if (!text.matches("(?i)true|false")) {
                    throw new IllegalArgumentException("must be true or false");
                }
                return Boolean.valueOf(text);
            }));
        }

        Page.Request page() {
            Long cursor = get(
                    "cursor", text -> number(text, Long.MAX_VALUE, "must be the value of next in an earlier answer"));
            return new Page.Request(limit(), cursor);
        }

        int limit() {
            Long limit = get("limit", text -> number(text, MAX_LIMIT, "must be from 1 to " + MAX_LIMIT));
            return limit == null ? DEFAULT_LIMIT : limit.intValue();
        }

        private static long number(String text, long max, String fieldError) {
            if (!text.matches("[1-9]\\d{0,17}") || Long.parseLong(text) > max) {
                throw new IllegalArgumentException(fieldError);
            }
            return Long.parseLong(text);
        }
    }
}
