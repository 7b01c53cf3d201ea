package dev.corridor.e2e;

import com.sun.net.httpserver.HttpServer;
import dev.corridor.format.Json;
import dev.corridor.payment.Payload;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** A webhook that keeps the alerts that it is sent, and can be down. */
final class Hook implements AutoCloseable {
    final List<JsonNode> alerts = new CopyOnWriteArrayList<>();
    final AtomicInteger refusals = new AtomicInteger();
    final AtomicBoolean down = new AtomicBoolean();
    private final HttpServer server;

    Hook() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", http -> {
            JsonNode alert = Json.read(Payload.of(http.getRequestBody().readAllBytes()));
            boolean refuses = down.get();
            if (refuses) {
                refusals.incrementAndGet();
            } else {
                alerts.add(alert);
            }
            http.sendResponseHeaders(refuses ? 503 : 204, -1);
            http.close();
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook/webhook-secret";
    }

    List<JsonNode> of(String kind) {
        return alerts.stream()
                .filter(alert -> alert.path("kind").asString().equals(kind))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
