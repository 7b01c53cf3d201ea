package dev.corridor.sandbox;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Deals with one payment request, well or badly. */
final class PaymentHandler {
    private static final Duration A_WHILE = Duration.ofSeconds(1);
    private static final Duration WINDOW_WHEN_UNSTATED = Duration.ofMinutes(1);

    private final Book book;
    private final FaultProfile faults;
    private final SandboxExchange exchange;
    private final ParsedRequest parsed;
    private final String uetr;
    private final String key;
    private final int attempt;
    private final Instant notAfter;

    PaymentHandler(Book book, FaultProfile faults, SandboxExchange exchange) {
        this.book = book;
        this.faults = faults;
        this.exchange = exchange;
        this.parsed = ParsedRequest.read(exchange.body());
        this.uetr = parsed.uetr();
        this.key = exchange.header("Idempotency-Key").orElse(uetr);
        this.attempt =
                exchange.header("Corridor-Attempt").map(Integer::parseInt).orElse(1);
        this.notAfter = exchange.header("Corridor-Not-After")
                .map(Instant::parse)
                .orElse(Instant.now().plus(WINDOW_WHEN_UNSTATED));
    }

    void serve(Map<String, List<Behaviour>> scripts) throws IOException, InterruptedException {
        Behaviour behaviour = receive(scripts.getOrDefault(uetr, scripts.getOrDefault(key, List.of())));
        if (behaviour.gzip()) {
            exchange.compress();
        }
        // Unlike Thread.sleep, this does not give up the processor for a time of 0.
        TimeUnit.MILLISECONDS.sleep(faults.latency().toMillis());
        switch (behaviour.kind()) {
            case PAY -> answer(pay());
            case SLOW -> {
                Thread.sleep(behaviour.durationOr(A_WHILE).toMillis());
                answer(pay());
            }
            case ACCEPT -> accept(behaviour.durationOr(A_WHILE), () -> book.debit(parsed, attempt));
            case ACCEPT_AND_CANCEL ->
                accept(
                        behaviour.durationOr(A_WHILE),
                        () -> book.show(new Book.PaymentStatus(uetr, "CANC", null, attempt, parsed.messageId())));
            case REFUSE -> refuse(behaviour);
            case REJECT ->
                answer(book.show(new Book.PaymentStatus(
                        uetr, "RJCT", behaviour.argumentOr("AC01"), attempt, parsed.messageId())));
            case LOSE_REQUEST -> neverAnswer();
            case LOSE_ANSWER -> {
                pay();
                neverAnswer();
            }
            case PAY_LATE -> {
                Thread.sleep(behaviour
                        .durationOr(leftOfWindow().multipliedBy(4).dividedBy(5))
                        .toMillis());
                pay();
                neverAnswer();
            }
            case PAY_AND_RESET -> pay();
            case PAY_AND_REFUSE -> {
                pay();
                refuse(behaviour);
            }
            case REFUSE_AND_PAY -> {
                after(leftOfWindow().multipliedBy(4).dividedBy(5), this::pay);
                refuse(behaviour);
            }
            case PAY_AND_REJECT -> {
                pay();
                exchange.answer(
                        400,
                        parsed.answer(new Book.PaymentStatus(
                                uetr, "RJCT", behaviour.argumentOr("AM05"), attempt, parsed.messageId())));
            }
            case DRIP -> {
                pay();
                exchange.drip();
            }
        }
    }

    /** A script goes by request, and its last step repeats. */
    private Behaviour receive(List<Behaviour> script) {
        String hash = HexFormat.of().formatHex(exchange.body().sha256());
        synchronized (book) {
            int earlier = book.page(uetr).requests().size();
            Behaviour behaviour =
                    script.isEmpty() ? faults.draw(uetr, earlier) : script.get(Math.min(earlier, script.size() - 1));
            book.received(uetr, new Book.Request(Instant.now(), attempt, key, notAfter, hash, behaviour.toString()));
            // A lag past Not-After breaks the bank's side of the agreement, which only a script may ask for.
            book.obscure(uetr, behaviour, script.isEmpty() ? notAfter : null);
            return behaviour;
        }
    }

    private Book.PaymentStatus pay() {
        return take(() -> book.debit(parsed, attempt));
    }

    private void accept(Duration delay, Runnable then) throws IOException {
        answer(take(() -> {
            after(delay, then);
            return book.show(new Book.PaymentStatus(uetr, "ACSP", null, attempt, parsed.messageId()));
        }));
    }

    /** Under the book's lock, so that no query falls between the look at the clock and the entry. */
    private Book.PaymentStatus take(Supplier<Book.PaymentStatus> entry) {
        synchronized (book) {
            Book.PaymentStatus known = book.standing(uetr);
            if (faults.deduplicates() && known.status().startsWith("ACS")) {
                return known;
            }
            if (faults.honoursNotAfter() && Instant.now().isAfter(notAfter)) {
                return new Book.PaymentStatus(uetr, "RJCT", "AB05", attempt, parsed.messageId());
            }
            return entry.get();
        }
    }

    private void answer(Book.PaymentStatus standing) throws IOException {
        exchange.answer(standing.status().equals("ACSP") ? 202 : 200, parsed.answer(standing));
    }

    private void refuse(Behaviour behaviour) throws IOException {
        String[] codeAndSeconds = behaviour.argumentOr("503").split("/", 2);
        exchange.refuse(Integer.parseInt(codeAndSeconds[0]), codeAndSeconds.length == 2 ? codeAndSeconds[1] : null);
    }

    /** By the end of the window the hub has hung up. */
    private void neverAnswer() throws InterruptedException {
        Thread.sleep(leftOfWindow().plus(A_WHILE).toMillis());
    }

    /** On the timer's own thread: with two cores, the default executor would start a thread for each payment. */
    private static void after(Duration delay, Runnable act) {
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(act);
    }

    private Duration leftOfWindow() {
        Duration left = Duration.between(Instant.now(), notAfter);
        return left.isNegative() ? Duration.ZERO : left;
    }
}
