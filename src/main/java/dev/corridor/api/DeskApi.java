package dev.corridor.api;

import dev.corridor.deadletter.LetterJson;
import dev.corridor.format.Words;
import dev.corridor.ledger.Alerts;
import dev.corridor.ledger.DeadLetter;
import dev.corridor.ledger.DeadLetters;
import dev.corridor.ledger.Page;
import dev.corridor.payment.Bic;
import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Uetr;
import java.time.Instant;
import org.apache.camel.Exchange;

/** {@code /api/dead-letters} and {@code /api/alerts}. */
public final class DeskApi {
    private final DeadLetters deadLetters;
    private final Alerts alerts;

    public DeskApi(DeadLetters deadLetters, Alerts alerts) {
        this.deadLetters = deadLetters;
        this.alerts = alerts;
    }

    public void listDeadLetters(Exchange exchange) {
        Call call = new Call(exchange);
        Call.Query query = filterQuery(call);
        Instant now = Instant.now();
        call.answer(deadLetters.list(filter(query), query.page()), letter -> LetterJson.of(letter, now));
    }

    public void groupDeadLetters(Exchange exchange) {
        Call call = new Call(exchange);
        call.answer(new Page<>(deadLetters.groups(filter(filterQuery(call))), null), Views::group);
    }

    public void showDeadLetter(Exchange exchange) {
        Call call = new Call(exchange);
        DeadLetter letter = call.pathId()
                .flatMap(id -> deadLetters.find(id, Integer.MAX_VALUE - 1))
                .orElseThrow(() -> new Problem(404, "No dead letter has that id"));
        call.answer(200, LetterJson.of(letter, Instant.now()));
    }

    public void listAlerts(Exchange exchange) {
        Call call = new Call(exchange);
        call.answer(alerts.list(call.query("limit", "cursor").page()), alert -> alert);
    }

    private static Call.Query filterQuery(Call call) {
        return call.query(
                "status", "kind", "uetr", "correspondent", "reason", "creditorAgent", "from", "to", "limit", "cursor");
    }

    private static DeadLetters.Filter filter(Call.Query query) {
        return new DeadLetters.Filter(
                null,
                query.get("status", Words.oneOf(DeadLetter.Standing.class)),
                query.get("kind", Words.oneOf(DeadLetterKind.class)),
                query.get("uetr", Uetr::parse),
                query.get("correspondent", it -> it),
                query.get("reason", it -> it),
                query.get("creditorAgent", Bic::new),
                query.get("from", Words::from),
                query.get("to", Words::to));
    }
}
