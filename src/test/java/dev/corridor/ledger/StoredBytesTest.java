package dev.corridor.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.corridor.Samples;
import dev.corridor.desk.PaymentStatusJson;
import dev.corridor.ledger.archive.ArchiveEntry;
import dev.corridor.ledger.archive.ArchiveRepository;
import dev.corridor.ledger.audit.AuditTrail;
import dev.corridor.ledger.query.DeadLetter;
import dev.corridor.ledger.search.SearchIndex;
import dev.corridor.payment.bank.BankResponse;
import dev.corridor.payment.bank.Classification;
import dev.corridor.payment.bank.Classifier;
import dev.corridor.payment.bank.Status;
import dev.corridor.payment.lifecycle.Event;
import dev.corridor.payment.lifecycle.Fact;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.State;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.Schedule;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** The document, the original and what was sent are stored once, and each must read back as if it had a column. */
class StoredBytesTest {
    private TestLedger db;

    @BeforeEach
    void open() throws Exception {
        db = new TestLedger();
    }

    @AfterEach
    void close() {
        db.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20_000})
    void aRejectedPaymentShowsWhatCameInAndWhatWasSent(int spaces) {
        ObjectNode json = Samples.payment();
        Submission plain = TestLedger.submission(json);
        Payload original = Payload.of(json.toPrettyString() + " ".repeat(spaces));
        Uetr uetr = plain.instruction().uetr();
        db.ledger
                .admit(new Submission(
                        plain.instruction(),
                        "northgate",
                        plain.document(),
                        new OriginalMessage(plain.original().origin(), List.of(), original)))
                .join();
        sendAndHear(new BankResponse.Received(
                200, new Status(uetr, "RJCT", "AC01", null, null, false), Payload.of("no"), null));
        UUID id = db.jdbc.sql("select id from dead_letters").query(UUID.class).single();

        assertThat(db.payments.find(uetr).orElseThrow().document()).isEqualTo(plain.document());
        assertThat(sent(uetr)).containsExactly(plain.document());
        assertThat(db.deadLetters
                        .find(id, Integer.MAX_VALUE)
                        .orElseThrow()
                        .original()
                        .body())
                .isEqualTo(original);
        DeadLetter cut = db.deadLetters.find(id, 10).orElseThrow();
        assertThat(cut.original().body().text()).isEqualTo(original.text().substring(0, 10));
        assertThat(cut.messageBytes()).isEqualTo(original.size());
        assertThat(new AuditTrail(db.jdbc).after(null, new AuditTrail.Filter(null, null, null, false, null, null), 10))
                .filteredOn(it -> it.type().equals("SENT"))
                .extracting(AuditTrail.Line::message)
                .containsExactly(plain.document());
    }

    @Test
    void aCorrectionLeavesTheEarlierSendAsItWas() {
        ObjectNode json = Samples.payment();
        Uetr uetr = db.admit(json);
        sendAndHear(new BankResponse.Received(429, null, Payload.EMPTY, null));
        Payload corrected = TestLedger.submission(json.deepCopy().put("reference", "corrected"))
                .document();
        db.jdbc
                .sql("update instructions set document = ?")
                .param(corrected.bytes())
                .update();

        Awaitility.await().until(() -> db.ledger.sweep().thenApply(more -> true).join() && !claim().isEmpty());
        assertThat(sent(uetr)).containsExactly(TestLedger.submission(json).document(), corrected);
    }

    @Test
    void aDamagedRowIsHeldAndStopsNeitherItsLaneNorTheSearchIndex() {
        Uetr damaged = db.admit(Samples.payment());
        damage();
        Uetr whole = db.admit(Samples.payment());

        assertThat(claim()).extracting(it -> it.terms().uetr()).containsExactly(whole);
        assertThat(db.payment(damaged).state()).isEqualTo(State.HELD);
        assertThat(PaymentStatusJson.of(db.payments.find(damaged).orElseThrow())
                        .path("uetr")
                        .asString())
                .isEqualTo(damaged.toString());
        assertThat(db.jdbc
                        .sql("select type from events where uetr = ? and payload is null")
                        .param(damaged.value())
                        .query(String.class)
                        .list())
                .as("events that would show the document once it is mended")
                .isEmpty();
        SearchIndex index = new SearchIndex(db.jdbc, db.transactions);
        index.indexAbout(10);
        assertThat(index.behind()).isZero();
    }

    @Test
    void whatWasSentCannotBeRewritten() {
        db.admit(Samples.payment());
        claim();

        assertThatThrownBy(() ->
                        db.jdbc.sql("update instructions set packed = null").update())
                .hasMessageContaining("append-only");
    }

    @Test
    void aDamagedRowIsNotArchived() {
        Uetr damaged = settled();
        damage();
        Uetr whole = settled();
        db.jdbc.sql("delete from outbox").update();

        assertThat(new ArchiveRepository(db.jdbc, db.transactions)
                        .finishedBefore(Instant.now().plusSeconds(60), 0, 10)
                        .entries())
                .extracting(ArchiveEntry::uetr)
                .contains(whole)
                .doesNotContain(damaged);
    }

    @Test
    void duringARollingUpgradeRowsAreAsTheFirstReleaseReadsThem() {
        db.jdbc.sql("insert into rolling_upgrade values (1)").update();
        db.admit(Samples.payment());
        claim();

        assertThat(db.jdbc.sql("""
                select packed is null and document <> '' and original <> '' and payload = document and progress like '{"receivedAt":"%'
                from instructions join payments using (uetr) join events using (uetr) where type = 'SENT'""").query(Boolean.class).single()).isTrue();
    }

    private Uetr settled() {
        Uetr uetr = db.admit(Samples.payment());
        sendAndHear(new BankResponse.Received(
                200, new Status(uetr, "ACSC", null, null, null, false), Payload.of("paid"), null));
        return uetr;
    }

    private void sendAndHear(BankResponse answer) {
        Permit permit = claim().get(0);
        Classification classification = Classifier.classify(permit.terms().uetr(), answer, List.of());
        db.ledger
                .record(permit, new Fact.Answered(permit.attempt(), answer, classification))
                .join();
    }

    private void damage() {
        db.jdbc.sql("alter table instructions disable trigger all").update();
        db.jdbc.sql("update instructions set packed = substring(packed for 20)").update();
    }

    private List<Permit> claim() {
        return db.ledger.claimToSend("northgate", () -> 10, Schedule.Step.SEND).join();
    }

    private Stream<Payload> sent(Uetr uetr) {
        return db.payments.trail(db.payment(uetr)).stream()
                .filter(it -> it.type() == Event.Type.SENT)
                .map(Event::payload);
    }
}
