package dev.corridor.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.corridor.Eventually;
import dev.corridor.Samples;
import dev.corridor.format.Json;
import dev.corridor.sandbox.Book;
import dev.corridor.sandbox.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One payment in a test: what was submitted, what the ledger says of it, and what the bank's book says. */
final class Case {
    final ObjectNode json = Samples.payment();
    final String uetr = Samples.uetr(json);
    final HubProcess hub;
    private final Sandbox bank;

    Case(HubProcess hub, Sandbox bank, String... script) {
        this.hub = hub;
        this.bank = bank;
        bank.script(uetr, List.of(script));
    }

    /** On the shared hub, with a bank that behaves so, request by request. */
    static Case where(String... script) {
        return new Case(World.HUB, World.BANK, script);
    }

    Case to(String correspondent) {
        json.put("correspondent", correspondent);
        return this;
    }

    Case byKafka() {
        World.BROKERS.produce(hub.prefix + ".payments", json);
        return this;
    }

    Case byJms() {
        World.BROKERS.enqueue(hub.prefix + ".payments", json);
        return this;
    }

    Case byRest() {
        Api.Response response = hub.api.post("/api/payments", json);
        assertThat(response.code()).as(response.text()).isIn(200, 202);
        return this;
    }

    Case reaches(String state) {
        Eventually.until(
                uetr + " is " + state,
                this::ledger,
                payment -> payment.path("state").asString("").equals(state));
        return this;
    }

    /** Waits for that state, and then holds the payment against every guarantee. */
    Case ends(String state, int requests, int debits) {
        reaches(state);
        Stream.of(Guarantee.values()).forEach(guarantee -> guarantee.check(this));
        assertThat(book().requests()).as("requests at the bank").hasSize(requests);
        assertThat(book().debits()).as("debits at the bank").hasSize(debits);
        return this;
    }

    Case arrivesAtTheBank() {
        Eventually.until(uetr + " reaches the bank", () -> !book().requests().isEmpty());
        return this;
    }

    JsonNode ledger() {
        return hub.api.get("/api/payments/" + uetr).json();
    }

    List<JsonNode> events(String type) {
        return ledger().path("events")
                .valueStream()
                .filter(event -> event.path("type").asString().equals(type))
                .toList();
    }

    Book.Page book() {
        return bank.book().page(uetr);
    }

    /** Between each request at the bank and the next. */
    List<Duration> gaps() {
        List<Book.Request> requests = book().requests();
        return IntStream.range(1, requests.size())
                .mapToObj(i -> Duration.between(
                        requests.get(i - 1).at(), requests.get(i).at()))
                .toList();
    }

    JsonNode deadLetter(String kind) {
        return hub.api.deadLetter("status=OPEN&uetr=" + uetr + "&kind=" + kind, any -> true);
    }

    List<ConsumerRecord<String, byte[]>> records(String topic, int count) {
        return World.BROKERS.await(hub.prefix + "." + topic, count, record -> uetr.equals(record.key()));
    }

    /** Without the repeats that at-least-once delivery allows. */
    List<String> outcomes(int count) {
        return records("outcomes", count).stream()
                .map(Brokers::json)
                .map(outcome -> outcome.path("sequence").asInt() + " "
                        + outcome.path("state").asString())
                .distinct()
                .sorted()
                .toList();
    }

    ObjectNode status(String code) {
        return Json.object().put("uetr", uetr).put("status", code);
    }
}
