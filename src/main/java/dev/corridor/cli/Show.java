package dev.corridor.cli;

import dev.corridor.format.Json;
import dev.corridor.payment.Excerpt;
import dev.corridor.payment.Uetr;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "show", description = "Shows a payment and everything that has happened to it.")
final class Show extends ClientTask {
    @Parameters(paramLabel = "PAYMENT", description = "Its UETR, idempotency key or reference.")
    String wanted = "";

    @Override
    public Integer call() {
        HubClient hub = hub();
        return print(hub.get("/api/payments/" + uetrIn(hub)).orThrow(), this::describe);
    }

    private String uetrIn(HubClient hub) {
        Optional<Uetr> uetr = Uetr.tryParse(wanted);
        // A submitter may read a payment, but not search; and a key may look like a UETR.
        if (uetr.isPresent() && hub.get("/api/payments/" + uetr.get()).code() != 404) {
            return uetr.get().toString();
        }
        HubClient.Response search = hub.get("/api/payments", Map.of("q", wanted, "limit", "20"));
        JsonNode found = uetr.isPresent() && search.code() == 403
                ? Json.object()
                : search.orThrow().path("items");
        if (found.isEmpty() || wanted.isBlank()) {
            throw new CommandFailed("No payment has that UETR, key or reference");
        }
        if (found.size() > 1) {
            Table table = new Table("UETR", "KEY", "STATE", "AMOUNT");
            found.forEach(it -> table.add(
                    text(it, "/uetr"),
                    text(it, "/idempotencyKey"),
                    text(it, "/state"),
                    text(it, "/currency") + " " + text(it, "/amount")));
            table.print(err(), "");
            throw new CommandFailed("Several payments match; these are the latest. Give one's UETR.");
        }
        return text(found, "/0/uetr");
    }

    private void describe(JsonNode payment) {
        out().printf("%s %s is %s%n", text(payment, "/currency"), text(payment, "/amount"), text(payment, "/state"));
        out().printf("  from       %s, %s%n", text(payment, "/debtor/name"), text(payment, "/debtor/account"));
        out().printf(
                        "  to         %s, %s at %s%n",
                        text(payment, "/creditor/name"),
                        text(payment, "/creditor/account"),
                        text(payment, "/creditor/agent"));
        out().printf("  through    %s%n", text(payment, "/correspondent"));
        out().printf("  key        %s%n", text(payment, "/idempotencyKey"));
        out().printf("  UETR       %s%n", text(payment, "/uetr"));
        out().printf("  received   %s%n%n", text(payment, "/events/0/at"));
        Timeline.print(payment, out());
    }

    /** A sender's text must not steer the terminal. */
    static String text(JsonNode json, String pointer) {
        return Excerpt.of(json.at(pointer).asString(""), 300);
    }
}
