package dev.corridor.cli;

import dev.corridor.format.Json;
import dev.corridor.format.XmlReader;
import dev.corridor.payment.Excerpt;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "submit", description = "Submits payments. Submitting one again is safe: it is paid once.")
final class Submit extends ClientTask {
    private static final int MAX_ADMITTED_SHOWN = 20;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "A pacs.008, a JSON payment or array, or JSON Lines; - is standard input.")
    List<String> files = List.of();

    @Override
    public Integer call() {
        HubClient hub = hub();
        ObjectNode all = Json.object();
        ArrayNode items = all.putArray("items");
        for (String file : files) {
            List<JsonNode> results = submit(hub, file);
            results.forEach(result -> items.add(((ObjectNode) result).put("file", file)));
            if (!json) {
                describe(Excerpt.of(file, 200), results);
            }
        }
        print(all, unused -> {});
        return items.valueStream().anyMatch(item -> item.hasNonNull("error")) ? 1 : 0;
    }

    private static List<JsonNode> submit(HubClient hub, String file) {
        String error;
        try {
            HubClient.Response response = hub.post("/api/batches", read(file));
            if (response.code() != 400 && response.code() != 413) {
                return response.orThrow().path("items").valueStream().toList();
            }
            error = response.problem();
        } catch (Refusal refusal) {
            error = refusal.error();
        }
        return List.of(Json.object().put("result", "INVALID").put("error", error));
    }

    /** @throws Refusal where it cannot be read, or is too large to send */
    static Payload read(String file) {
        try (InputStream in = file.equals("-") ? System.in : Files.newInputStream(Path.of(file))) {
            byte[] bytes = in.readNBytes(XmlReader.MAX_FILE_BYTES + 1);
            if (bytes.length > XmlReader.MAX_FILE_BYTES) {
                throw Refusal.malformed(XmlReader.FILE_TOO_LARGE);
            }
            return Payload.of(bytes);
        } catch (IOException e) {
            throw Refusal.malformed("The file cannot be read: " + e);
        }
    }

    private void describe(String file, List<JsonNode> results) {
        for (int i = 0; i < results.size(); i++) {
            JsonNode result = results.get(i);
            if (result.hasNonNull("error") || results.size() <= MAX_ADMITTED_SHOWN) {
                String what = Excerpt.of(
                        result.path("uetr").asString("") + " "
                                + result.path("error").asString(""),
                        2000);
                out().println(file + (results.size() == 1 ? "" : " #" + (i + 1)) + ": " + Show.text(result, "/result")
                        + " " + what);
            }
        }
        if (results.size() > 1) {
            out().println(file + ": "
                    + results.stream()
                            .collect(Collectors.groupingBy(
                                    result -> result.path("result").asString(), TreeMap::new, Collectors.counting()))
                            .entrySet()
                            .stream()
                            .map(count -> count.getValue() + " " + count.getKey())
                            .collect(Collectors.joining(", ")));
        }
    }
}
