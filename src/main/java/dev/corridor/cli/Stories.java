package dev.corridor.cli;

import dev.corridor.format.Json;
import dev.corridor.payment.Payload;
import dev.corridor.sandbox.Paperwork;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The demo's worked examples. */
final class Stories {
    private Stories() {}

    static List<Story> all() {
        return List.of(
                new Story(
                        "It times out. The bank never received it, so it is sent again, and settles once.",
                        "meridian-000451",
                        List.of("lose-request", "pay"),
                        Stories::sendByKafka,
                        new Story.Tally("SETTLED", 2, 1)),
                new Story(
                        "It times out. The bank had paid it, so it is not sent again.",
                        "meridian-000452",
                        List.of("lose-answer", "pay"),
                        Stories::sendByKafka,
                        new Story.Tally("SETTLED", 1, 1)),
                new Story(
                        "It fails three times, with growing gaps. The desk is told.",
                        "meridian-000453",
                        List.of("refuse:503"),
                        Stories::failThreeTimes,
                        new Story.Tally("FAILED", 3, 0)),
                new Story(
                        "The bank rejects its format. A dead letter shows why; an operator corrects it, and another approves.",
                        "meridian-000454",
                        List.of("reject:FF01", "pay"),
                        Stories::correctAndReplay,
                        new Story.Tally("SETTLED", 2, 1)),
                new Story(
                        "The same payment comes by Kafka, JMS and REST. It is paid once.",
                        "meridian-000455",
                        List.of("pay"),
                        Stories::sendThreeWays,
                        new Story.Tally("SETTLED", 1, 1)),
                new Story(
                        "It goes as a pacs.008 to a bank that cannot be asked, and the answer is lost. A camt.054 debit settles it.",
                        "meridian-000456",
                        List.of("lose-answer", "pay"),
                        Stories::settleByNotification,
                        new Story.Tally("SETTLED", 1, 1)));
    }

    private static void sendByKafka(Story.Scene scene) throws Exception {
        scene.stage.sendByKafka(scene.json);
    }

    private static void failThreeTimes(Story.Scene scene) throws Exception {
        sendByKafka(scene);
        scene.awaitState("FAILED");
        String queue = scene.stage.settings().topics().exceptions();
        scene.see(
                "Exception queue",
                () -> Optional.of("it is on " + queue)
                        .filter(it -> scene.stage.isQueued(queue, "uetr = '" + scene.uetr + "'")));
        scene.see(
                "Alert",
                () -> scene.listed("/api/alerts")
                        .map(alert -> Show.text(alert, "/kind") + ", " + Show.text(alert, "/summary")));
    }

    private static void correctAndReplay(Story.Scene scene) throws Exception {
        scene.stage.sendByKafka(scene.json.replace("Invoice 2291", "Invoice \u2116 2291"));
        scene.see(
                "Dead letter",
                () -> scene.listed("/api/dead-letters?status=OPEN").map(letter -> Show.text(letter, "/explanation")));
        ObjectNode decision = Json.object().put("action", "REPLAY").put("note", "Northgate takes ASCII only");
        decision.putObject("filter").put("uetr", scene.uetr);
        decision.putObject("patch").put("remittance", "Invoice 2291");
        String id = scene.stage
                .api()
                .post("/api/decisions", Json.write(decision))
                .orThrow()
                .path("id")
                .asString();
        new HubClient(scene.stage.settings().http().url(), scene.stage.approversToken())
                .post("/api/decisions/" + id + "/approve", Payload.EMPTY)
                .orThrow();
    }

    private static void sendThreeWays(Story.Scene scene) throws Exception {
        sendByKafka(scene);
        scene.stage.sendByJms(scene.json);
        HubClient.Response rest = scene.stage.api().post("/api/payments", Payload.of(scene.json));
        scene.see(
                "REST",
                () -> Optional.of(rest.code() + (rest.code() == 200 ? ", a duplicate" : ", the first"))
                        .filter(it -> rest.isOk()));
        scene.see(
                "Kafka and JMS",
                () -> scene.stage.isIntakeDrained() ? Optional.of("both copies acknowledged") : Optional.empty());
    }

    private static void settleByNotification(Story.Scene scene) throws Exception {
        scene.stage.sendByKafka(scene.json.replaceFirst("\\{", "{\"correspondent\": \"northgate-iso\","));
        scene.awaitState("UNKNOWN");
        scene.stage
                .api()
                .post(
                        "/api/reports",
                        Paperwork.notification(
                                scene.stage.bank().book().page(scene.uetr).debits()))
                .orThrow();
    }
}
