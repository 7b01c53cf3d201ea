package dev.corridor.sandbox;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.corridor.payment.Refusal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.core.JacksonException;

/** The simulated correspondent's server. By default it does not de-duplicate, so a blind resend shows as a second debit. */
public final class Sandbox implements AutoCloseable {
    private static final int BACKLOG = 4096;

    private final Book book = new Book();
    private final Map<String, List<Behaviour>> scripts = new ConcurrentHashMap<>();
    private final Temperament temperament;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile boolean answersQuestions = true;

    public Sandbox(InetSocketAddress address, Temperament temperament) throws IOException {
        // The JDK's defaults would add 40 ms to each answer, and close a wide lane's idle connections.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", "20000");
        this.temperament = temperament;
        this.server = HttpServer.create(address, BACKLOG);
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    public String url() {
        return "http://" + server.getAddress().getHostString() + ":"
                + server.getAddress().getPort();
    }

    public Book book() {
        return book;
    }

    /** @param payment a UETR or an idempotency key */
    public void script(String payment, List<String> behaviours) {
        scripts.put(payment, behaviours.stream().map(Behaviour::parse).toList());
    }

    /** While it does not, the status query and the settlement account answer 503. */
    public void answerQuestions(boolean answers) {
        answersQuestions = answers;
    }

    private void handle(HttpExchange http) throws IOException {
        try (http) {
            try {
                route(http);
            } catch (Refusal | IllegalArgumentException | JacksonException | DateTimeException e) {
                Wire.answer(http, 400, Map.of("error", String.valueOf(e.getMessage())));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void route(HttpExchange http) throws IOException, InterruptedException {
        String request = http.getRequestMethod() + " " + http.getRequestURI().getPath();
        String last = request.substring(request.lastIndexOf('/') + 1);
        if (request.equals("POST /payments")) {
            new Teller(book, temperament, http).serve(scripts);
        } else if (request.startsWith("GET /payments/")) {
            Book.Standing standing = book.standing(last);
            answerQuestion(http, last, "status", standing.status(), standing);
        } else if (request.equals("GET /debits")) {
            String uetr = String.valueOf(http.getRequestURI().getQuery()).replaceFirst("^uetr=", "");
            List<Book.Booking> debits = book.page(uetr).debits();
            answerQuestion(http, uetr, "debits", String.valueOf(debits.size()), Map.of("debits", debits));
        } else if (request.startsWith("PUT /sandbox/scripts/")) {
            String payment = request.substring("PUT /sandbox/scripts/".length());
            script(payment, List.of(Wire.body(http).text().strip().split("[\\s,]+", -1)));
            Wire.answer(http, 200, Map.of("script", String.valueOf(scripts.get(payment))));
        } else if (request.matches("PUT /sandbox/questions/(up|down)")) {
            answerQuestions(last.equals("up"));
            Wire.answer(http, 200, Map.of("questions", last));
        } else if (request.startsWith("GET /sandbox/book/")) {
            Wire.answer(http, 200, book.page(last));
        } else if (request.equals("GET /sandbox/book")) {
            Wire.answer(http, 200, book.totals());
        } else {
            Wire.answer(http, 404, Map.of("error", "The sandbox has no such path"));
        }
    }

    private void answerQuestion(HttpExchange http, String uetr, String source, String gist, Object answer)
            throws IOException {
        if (answersQuestions) {
            book.asked(uetr, source, gist);
            Wire.answer(http, gist.equals("NOT_FOUND") ? 404 : 200, answer);
        } else {
            book.asked(uetr, source, "503");
            http.sendResponseHeaders(503, -1);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
