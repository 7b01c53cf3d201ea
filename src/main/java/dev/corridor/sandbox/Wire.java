package dev.corridor.sandbox;

import com.sun.net.httpserver.HttpExchange;
import dev.corridor.format.Json;
import dev.corridor.payment.Payload;
import java.io.IOException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** JSON in and out of the sandbox's server. */
final class Wire {
    private Wire() {}

    static Payload body(HttpExchange http) throws IOException {
        return Payload.of(http.getRequestBody().readNBytes(Json.MAX_MESSAGE_BYTES + 1));
    }

    static void answer(HttpExchange http, int code, Object value) throws IOException {
        JsonNode json = Json.tree(value);
        if (json instanceof ObjectNode object) {
            object.removeNulls();
        }
        byte[] body = Json.write(json).bytes();
        http.getResponseHeaders().set("Content-Type", "application/json");
        http.sendResponseHeaders(code, body.length);
        http.getResponseBody().write(body);
    }
}
