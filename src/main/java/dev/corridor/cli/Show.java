package dev.corridor.cli;

import dev.corridor.control.BadConfiguration;
import dev.corridor.format.Json;
import dev.corridor.payment.Excerpt;
import dev.corridor.payment.Uetr;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "show", description = "Shows a payment and everything that has happened to it.")
final class Show extends ClientTask {
    @Parameters(paramLabel = "UETR")
    String uetr = "";

    @Override
    public Integer call() {
        Uetr wanted = Uetr.tryParse(uetr).orElseThrow(() -> new BadConfiguration("UETR must be a version-4 UUID"));
        JsonNode payment = hub().get("/api/payments/" + wanted).orThrow();
        if (json) {
            out().println(Json.pretty(payment));
            return 0;
        }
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
        return 0;
    }

    /** A sender's text must not steer the terminal. */
    static String text(JsonNode json, String pointer) {
        return Excerpt.of(json.at(pointer).asString(""), 300);
    }
}
