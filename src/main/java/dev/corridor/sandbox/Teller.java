package dev.corridor.sandbox;

import com.sun.net.httpserver.HttpExchange;
import dev.corridor.format.Json;
import dev.corridor.payment.Payload;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Deals with one payment request, well or badly. */
final class Teller {
    private static final Duration A_WHILE = Duration.ofSeconds(1);
    private static final Duration WINDOW_WHEN_UNSTATED = Duration.ofMinutes(1);

    private final Book book;
    private final Temperament temperament;
    private final HttpExchange http;
    private final Payload body;
    private final String uetr;
    private final String key;
    private final String amount;
    private final String currency;
    private final int attempt;
    private final Instant notAfter;

    Teller(Book book, Temperament temperament, HttpExchange http) throws IOException {
        this.book = book;
        this.temperament = temperament;
        this.http = http;
        this.body = Wire.body(http);
        JsonNode payment = Json.readMessage(body);
        this.uetr = payment.required("uetr").asString();
        this.amount = payment.required("amount").asString();
        this.currency = payment.required("currency").asString();
        this.key = header("Idempotency-Key").orElse(uetr);
        this.attempt = header("Corridor-Attempt").map(Integer::parseInt).orElse(1);
        this.notAfter = header("Corridor-Not-After")
                .map(Instant::parse)
                .orElse(Instant.now().plus(WINDOW_WHEN_UNSTATED));
    }

    void serve(Map<String, List<Behaviour>> scripts) throws IOException, InterruptedException {
        Behaviour behaviour = receive(scripts.getOrDefault(uetr, scripts.getOrDefault(key, List.of())));
        Thread.sleep(temperament.latency().toMillis());
        switch (behaviour.kind()) {
            case PAY -> answer(pay());
            case SLOW -> {
                Thread.sleep(behaviour.durationOr(A_WHILE).toMillis());
                answer(pay());
            }
            case ACCEPT -> accept(behaviour.durationOr(A_WHILE));
            case REFUSE -> refuse(behaviour);
            case REJECT -> answer(book.show(new Book.Standing(uetr, "RJCT", behaviour.argumentOr("AC01"), attempt)));
            case LOSE_REQUEST -> hang();
            case LOSE_ANSWER -> {
                pay();
                hang();
            }
            case PAY_LATE -> {
                Thread.sleep(behaviour
                        .durationOr(leftOfWindow().multipliedBy(4).dividedBy(5))
                        .toMillis());
                pay();
                hang();
            }
            case PAY_AND_RESET -> pay();
            case PAY_AND_REFUSE -> {
                pay();
                refuse(behaviour);
            }
            case DRIP -> drip();
        }
    }

    /** A script goes by request, and its last step repeats. */
    private Behaviour receive(List<Behaviour> script) {
        String hash = HexFormat.of().formatHex(body.sha256());
        synchronized (book) {
            int earlier = book.page(uetr).requests().size();
            Behaviour behaviour = script.isEmpty()
                    ? temperament.draw(uetr, earlier)
                    : script.get(Math.min(earlier, script.size() - 1));
            book.received(uetr, new Book.Request(Instant.now(), attempt, key, notAfter, hash, behaviour.toString()));
            return behaviour;
        }
    }

    private Book.Standing pay() {
        return take(() -> book.debit(uetr, amount, currency, attempt));
    }

    private void accept(Duration delay) throws IOException {
        answer(take(() -> {
            CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS)
                    .execute(() -> book.debit(uetr, amount, currency, attempt));
            return book.show(new Book.Standing(uetr, "ACSP", null, attempt));
        }));
    }

    /** Under the book's lock, so that no query falls between the look at the clock and the entry. */
    private Book.Standing take(Supplier<Book.Standing> entry) {
        synchronized (book) {
            Book.Standing known = book.standing(uetr);
            if (temperament.deduplicates() && known.status().startsWith("ACS")) {
                return known;
            }
            if (temperament.honoursNotAfter() && Instant.now().isAfter(notAfter)) {
                return new Book.Standing(uetr, "RJCT", "AB05", attempt);
            }
            return entry.get();
        }
    }

    private void answer(Book.Standing standing) throws IOException {
        Wire.answer(http, standing.status().equals("ACSP") ? 202 : 200, standing);
    }

    private void refuse(Behaviour behaviour) throws IOException {
        String[] codeAndSeconds = behaviour.argumentOr("503").split("/", 2);
        if (codeAndSeconds.length == 2) {
            http.getResponseHeaders().set("Retry-After", codeAndSeconds[1]);
        }
        if (codeAndSeconds[0].startsWith("3")) {
            http.getResponseHeaders().set("Location", http.getRequestURI().toString());
        }
        http.sendResponseHeaders(Integer.parseInt(codeAndSeconds[0]), -1);
    }

    private void drip() throws IOException, InterruptedException {
        pay();
        http.sendResponseHeaders(200, 0);
        while (!Thread.currentThread().isInterrupted()) {
            http.getResponseBody().write(' ');
            http.getResponseBody().flush();
            Thread.sleep(100);
        }
    }

    /** By the end of the window the hub has hung up. */
    private void hang() throws InterruptedException {
        Thread.sleep(leftOfWindow().plus(A_WHILE).toMillis());
    }

    private Duration leftOfWindow() {
        Duration left = Duration.between(Instant.now(), notAfter);
        return left.isNegative() ? Duration.ZERO : left;
    }

    private Optional<String> header(String name) {
        return Optional.ofNullable(http.getRequestHeaders().getFirst(name));
    }
}
