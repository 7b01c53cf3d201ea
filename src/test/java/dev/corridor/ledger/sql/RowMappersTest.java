package dev.corridor.ledger.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.corridor.ledger.Origin;
import dev.corridor.ledger.decisions.Decision;
import dev.corridor.payment.progress.Attempts;
import dev.corridor.payment.progress.Evidence;
import dev.corridor.payment.progress.Progress;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Stored JSON is named after Java records, so a rename that compiles could still orphan every ledger. */
class RowMappersTest {
    private static final String PROGRESS = """
            {"receivedAt":"2027-01-04T09:00:00Z",\
            "attempts":{"latest":{"number":2,"correspondent":"northgate","startedAt":"2027-01-04T09:01:30Z",\
            "notAfter":"2027-01-04T09:02:30Z","message":1},"round":{"startedAt":"2027-01-04T09:00:00Z","attempts":2,"confirmations":1},\
            "answered":true,"earlierInDoubt":true,"presumed":false,"exposure":"REFUSED"},\
            "failure":{"outcome":"AMBIGUOUS","reason":"timeout","error":"no answer","firstAt":"2027-01-04T09:00:30Z",\
            "endedAt":"2027-01-04T09:02:00Z","retryAt":"2027-01-04T09:04:00Z","askFirst":true},\
            "watch":{"since":"2027-01-04T09:02:00Z","slowdowns":3,"escalated":true},\
            "evidence":{"account":{"debitIds":["D1"],"paid":true,"charged":true,\
            "returns":[{"id":"R1","amount":10.50,"currency":"USD","reason":"AC04"}]},\
            "overtaking":{"uetr":{"value":"eb6305c9-1f7f-49de-aed0-16487c27b42d"},\
            "code":"RJCT","reason":"AC01","detail":"closed","attempt":2,"houseReason":true},"heldAttempt":1,"contradictions":["second-debit:D2"],"duplicate":true},\
            "intent":{"order":{"decision":"eb6305c9-1f7f-49de-aed0-16487c27b42d","item":1,"action":"REPLAY","kind":"REJECTED",\
            "stamp":2,"operator":"night-desk","approver":"supervisor","note":"why","correction":{"document":"{}",\
            "correspondent":"lakeside","sendBy":"2027-01-05T09:00:00Z","reference":"r","creditorAgent":"LAKEUS44XXX","changes":[]}},\
            "cancellation":{"actor":"night-desk","note":"why","reason":"PAID_ELSEWHERE"},"since":"2027-01-04T10:00:00Z"},\
            "corrections":[{"field":"reference","from":"a","to":"b"}],\
            "events":9,"outcomes":2}""";
    private static final String ORIGIN = """
            {"via":"KAFKA","source":"core.out","partition":3,"offset":7,"messageId":"m"}""";

    private static final String PROPOSAL = """
            {"action":"REPLAY","proposedBy":"night-desk","note":"why","filter":"{}","patch":"{}","message":"m",\
            "ratePerSecond":10.0,"totals":{"USD":1234567890123456.70}}""";

    @Test
    void whatWasStoredReadsBackWhole() {
        assertThat(RowMappers.json(RowMappers.read(PROGRESS, Progress.class))).isEqualTo(PROGRESS);
        assertThat(RowMappers.json(RowMappers.read(ORIGIN, Origin.class))).isEqualTo(ORIGIN);
        assertThat(RowMappers.json(RowMappers.read(PROPOSAL, Decision.Proposal.class)))
                .isEqualTo(PROPOSAL);
    }

    @Test
    void shortProgressHoldsAllThatTheLongFormDoes() {
        Progress progress = ProgressColumn.read(PROGRESS.replace("09:00:30Z", "09:00:30.000000001Z"));
        assertThat(ProgressColumn.read(ProgressColumn.write(progress, false))).isEqualTo(progress);
        assertThat(ProgressColumn.write(ProgressColumn.read(PROGRESS), true)).isEqualTo(PROGRESS);
    }

    @Test
    void theOrderOfShortProgressIsFixed() {
        String stored =
                "[1799053200000,[[2,\"northgate\",1799053290000,1799053350000,1],[1799053200000,2,1],true,true,false,\"REFUSED\"],null,null,null,null,[],9,2,null,null,null,\"altered\",\"trace\"]";
        Progress progress = ProgressColumn.read(stored);
        assertThat(progress)
                .isEqualTo(new Progress(
                        Instant.parse("2027-01-04T09:00:00Z"),
                        ProgressColumn.read(PROGRESS).attempts(),
                        null,
                        null,
                        Evidence.NONE,
                        null,
                        List.of(),
                        9,
                        2,
                        null,
                        null,
                        null,
                        "altered",
                        "trace"));
        assertThat(ProgressColumn.write(progress, false)).isEqualTo(stored);
        assertThat(Stream.of(Progress.class, Attempts.class)
                        .flatMap(it -> Stream.of(it.getRecordComponents()))
                        .map(RecordComponent::getName)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(
                        "receivedAt attempts failure watch evidence intent corrections events outcomes delay holds moves alteration traceparent latest round answered earlierInDoubt presumed exposure");
    }
}
