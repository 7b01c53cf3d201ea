package dev.corridor.cli;

import dev.corridor.payment.IdempotencyKey;
import dev.corridor.payment.Uetr;
import dev.corridor.sandbox.Book;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import tools.jackson.databind.JsonNode;

/**
 * One worked example: what the bank is scripted to do, what people do, and how it must end.
 *
 * @param script the bank's behaviour, request by request
 */
record Story(String title, String key, List<String> script, Plot plot, Tally expected) {

    interface Plot {
        void run(Scene scene) throws Exception;
    }

    /** The state is the ledger's word; the counts are the bank's. */
    record Tally(String state, int requests, int debits) {
        @Override
        public String toString() {
            return state + ". The bank's book: " + count(requests, "request") + ", " + count(debits, "debit") + ".";
        }

        private static String count(int number, String noun) {
            return number + " " + noun + (number == 1 ? "" : "s");
        }
    }

    record Ending(JsonNode payment, List<String> remarks, Tally found, Tally expected, boolean complete) {
        boolean isAsTold() {
            return complete && found.equals(expected);
        }
    }

    Ending play(Stage stage) throws Exception {
        stage.bank().script(key, script);
        Scene scene = new Scene(stage, key);
        plot.run(scene);
        scene.awaitState(expected.state());
        JsonNode payment = scene.payment().orThrow();
        Book.Page page = stage.bank().book().page(scene.uetr);
        Tally found = new Tally(
                payment.path("state").asString(),
                page.requests().size(),
                page.debits().size());
        return new Ending(payment, scene.remarks, found, expected, scene.complete);
    }

    /** One story's payment, and what has been seen of it. */
    static final class Scene {
        final Stage stage;
        final String json;
        final String uetr;
        private final List<String> remarks = new ArrayList<>();
        private boolean complete = true;

        Scene(Stage stage, String key) throws IOException {
            this.stage = stage;
            this.json = Templates.fill("payment.json", Map.of("KEY", key));
            this.uetr = Uetr.derive(stage.settings().bank().bic(), new IdempotencyKey(key))
                    .toString();
        }

        HubClient.Response payment() {
            return stage.api().get("/api/payments/" + uetr);
        }

        void awaitState(String state) throws Exception {
            complete &= Stage.await(
                    () -> payment().json().path("state").asString("").equals(state));
        }

        /** Waits for something that the story promises, and remarks on it. */
        void see(String what, Callable<Optional<String>> look) throws Exception {
            boolean seen = Stage.await(() -> look.call().isPresent());
            complete &= seen;
            remarks.add(what + ": " + (seen ? look.call().orElse("") : "NOT SEEN"));
        }

        /** The first item of a list in the API that is about this payment. */
        Optional<JsonNode> listed(String path) {
            return stage.api()
                    .get(path)
                    .orThrow()
                    .path("items")
                    .valueStream()
                    .filter(item -> item.path("uetr").asString("").equals(uetr))
                    .findFirst();
        }
    }
}
