package dev.corridor.api;

import dev.corridor.format.Json;
import dev.corridor.ledger.DeadLetter;
import dev.corridor.ledger.Payments;
import dev.corridor.payment.Event;
import dev.corridor.payment.Payment;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** The JSON that the API answers with. */
final class Views {
    private Views() {}

    static ObjectNode payment(Payments.Entry entry) {
        Payment payment = entry.payment();
        return ((ObjectNode) Json.read(entry.document()))
                .put("correspondent", payment.correspondent())
                .put("state", payment.state().name())
                .put("attempts", payment.attemptCount());
    }

    static ObjectNode event(Event event) {
        ObjectNode json = Json.object()
                .put("at", event.at().toString())
                .put("type", event.type().name())
                .put("state", event.state().name())
                .put("actor", event.actor())
                .put("detail", event.detail());
        return event.payload().size() == 0
                ? json
                : json.put("message", event.payload().text());
    }

    static ObjectNode deadLetter(DeadLetter letter) {
        ObjectNode json = Json.object()
                .put("id", letter.id().toString())
                .put("kind", letter.kind().name())
                .put("status", letter.status().name())
                .put("uetr", Objects.toString(letter.uetr(), null))
                .put("correspondent", letter.correspondent())
                .put("reason", letter.reason())
                .put("error", letter.error())
                .put("attempts", letter.attempts())
                .put("failedAt", letter.failedAt().toString())
                .put("closedAt", Objects.toString(letter.closedAt(), null))
                .put("message", letter.original().body().text())
                .put("messageBytes", letter.messageBytes())
                .put("messageCut", letter.isCut());
        json.set("origin", Json.tree(letter.original().origin()));
        ObjectNode headers = json.putObject("headers");
        letter.original()
                .headers()
                .forEach(header -> headers.put(header.name(), header.value().text()));
        return json;
    }
}
