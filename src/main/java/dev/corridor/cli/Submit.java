package dev.corridor.cli;

import dev.corridor.format.Json;
import dev.corridor.payment.Excerpt;
import dev.corridor.payment.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "submit", description = "Submits payments. Submitting one again is safe: it is paid once.")
final class Submit extends ClientTask {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Each holds one payment as JSON; - is standard input.")
    List<String> files = List.of();

    @Override
    public Integer call() {
        HubClient hub = hub();
        ObjectNode all = Json.object();
        ArrayNode items = all.putArray("items");
        for (String file : files) {
            ObjectNode item = submit(hub, file, items.addObject().put("file", file));
            if (!json) {
                String what = item.has("error")
                        ? item.path("error").asString()
                        : item.path("uetr").asString() + " is "
                                + item.path("state").asString();
                out().println(Excerpt.of(file, 200) + ": " + item.path("result").asString() + ", " + what);
            }
        }
        if (json) {
            out().println(Json.pretty(all));
        }
        return items.valueStream().anyMatch(item -> item.has("error")) ? 1 : 0;
    }

    private static ObjectNode submit(HubClient hub, String file, ObjectNode item) {
        byte[] payment;
        try (InputStream in = file.equals("-") ? System.in : Files.newInputStream(Path.of(file))) {
            payment = in.readNBytes(Json.MAX_MESSAGE_BYTES + 1);
        } catch (IOException e) {
            return item.put("result", "INVALID").put("error", "it cannot be read: " + e);
        }
        HubClient.Response response = hub.post("/api/payments", Payload.of(payment));
        return switch (response.code()) {
            case 200, 202 ->
                item.put("result", response.code() == 202 ? "NEW" : "DUPLICATE")
                        .put("uetr", response.json().path("uetr").asString())
                        .put("state", response.json().path("state").asString());
            case 422 -> item.put("result", "CONFLICT").put("error", response.problem());
            case 400, 413 -> item.put("result", "INVALID").put("error", response.problem());
            default -> throw new CommandFailed(file + ": " + response.problem());
        };
    }
}
