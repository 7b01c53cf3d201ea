package dev.corridor.api;

import dev.corridor.deadletter.Explanation;
import dev.corridor.format.Json;
import dev.corridor.ledger.DeadLetter;
import dev.corridor.ledger.DeadLetters;
import dev.corridor.ledger.Payments;
import dev.corridor.payment.Event;
import dev.corridor.payment.Payment;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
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

    static ObjectNode group(DeadLetters.Group group) {
        return Json.object()
                .put("kind", group.kind().name())
                .put("reason", group.reason())
                .put("correspondent", group.correspondent())
                .put("count", group.count())
                .put("oldest", group.oldest().toString())
                .put("explanation", Explanation.cause(group.kind(), group.reason()))
                .set("totals", totals(group.totals()));
    }

    /** Amounts are strings, so that no reader rounds them. */
    static ObjectNode totals(Map<String, BigDecimal> byCurrency) {
        ObjectNode json = Json.object();
        byCurrency.forEach((currency, amount) -> json.put(currency, amount.toPlainString()));
        return json;
    }

    static ObjectNode deadLetter(DeadLetter letter, Instant now) {
        Explanation explanation = Explanation.of(letter, now);
        Payment payment = letter.payment();
        ObjectNode json = Json.object()
                .put("id", letter.id().toString())
                .put("kind", letter.kind().name())
                .put("status", letter.status().name())
                .put("uetr", Objects.toString(letter.uetr(), null))
                .put("idempotencyKey", letter.key())
                .put("state", payment == null ? null : payment.state().name())
                .put(
                        "amount",
                        payment == null
                                ? null
                                : payment.terms().money().amount().toPlainString())
                .put(
                        "currency",
                        payment == null
                                ? null
                                : payment.terms().money().currency().getCurrencyCode())
                .put("explanation", explanation.why())
                .put("moneyMoved", explanation.moneyMoved().name())
                .put("correspondent", letter.correspondent())
                .put("reason", letter.reason())
                .put("error", letter.error())
                .put("attempts", letter.attempts())
                .put("failedAt", letter.failedAt().toString())
                .put("closedAt", Objects.toString(letter.closedAt(), null))
                .put("message", letter.original().body().text())
                .put("messageBytes", letter.messageBytes())
                .put("messageCut", letter.isCut());
        json.set("actions", Json.tree(explanation.actions()));
        json.set("origin", Json.tree(letter.original().origin()));
        ObjectNode headers = json.putObject("headers");
        letter.original()
                .headers()
                .forEach(header -> headers.put(header.name(), header.value().text()));
        return json;
    }
}
