package dev.corridor.sandbox;

import com.sun.net.httpserver.HttpExchange;
import dev.corridor.format.Json;
import dev.corridor.format.XmlReader;
import dev.corridor.payment.Payload;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

record HttpCounter(HttpExchange http, Payload body) implements Counter {

    HttpCounter(HttpExchange http) throws IOException {
        this(http, Payload.of(http.getRequestBody().readNBytes(2 * Json.MAX_MESSAGE_BYTES)));
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.ofNullable(http.getRequestHeaders().getFirst(name));
    }

    @Override
    public void answer(int httpCode, Payload answer) throws IOException {
        http.getResponseHeaders().set("Content-Type", XmlReader.isXml(answer) ? "application/xml" : "application/json");
        http.sendResponseHeaders(httpCode, answer.size());
        http.getResponseBody().write(answer.bytes());
    }

    @Override
    public void refuse(int httpCode, @Nullable String retryAfter) throws IOException {
        if (retryAfter != null) {
            http.getResponseHeaders().set("Retry-After", retryAfter);
        }
        if (httpCode / 100 == 3) {
            http.getResponseHeaders().set("Location", http.getRequestURI().toString());
        }
        http.sendResponseHeaders(httpCode, -1);
    }

    @Override
    public void drip() throws IOException, InterruptedException {
        http.sendResponseHeaders(200, 0);
        while (!Thread.currentThread().isInterrupted()) {
            http.getResponseBody().write(' ');
            http.getResponseBody().flush();
            Thread.sleep(100);
        }
    }
}
