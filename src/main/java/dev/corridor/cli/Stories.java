package dev.corridor.cli;

import dev.corridor.payment.Payload;
import java.util.List;
import java.util.Optional;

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
                        "The bank rejects its format. A dead letter shows why.",
                        "meridian-000454",
                        List.of("reject:FF01"),
                        Stories::meetRejection,
                        new Story.Tally("REJECTED", 1, 0)),
                new Story(
                        "The same payment comes by Kafka, JMS and REST. It is paid once.",
                        "meridian-000455",
                        List.of("pay"),
                        Stories::sendThreeWays,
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

    private static void meetRejection(Story.Scene scene) throws Exception {
        sendByKafka(scene);
        scene.see(
                "Dead letter",
                () -> scene.listed("/api/dead-letters?status=OPEN")
                        .map(letter -> Show.text(letter, "/kind") + " for " + Show.text(letter, "/reason") + ", id "
                                + Show.text(letter, "/id")));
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
}
