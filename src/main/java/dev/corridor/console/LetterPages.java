package dev.corridor.console;

import dev.corridor.control.InForce;
import dev.corridor.deadletter.DecisionRequest;
import dev.corridor.deadletter.LetterJson;
import dev.corridor.format.Csv;
import dev.corridor.format.Json;
import dev.corridor.ledger.DeadLetter;
import dev.corridor.ledger.DeadLetters;
import dev.corridor.ledger.Decisions;
import dev.corridor.ledger.Page;
import dev.corridor.ledger.Payments;
import dev.corridor.payment.Payment;
import dev.corridor.payment.Refusal;
import dev.corridor.payment.Uetr;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.http.ResponseEntity;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record LetterPages(Pages pages, InForce inForce, DeadLetters deadLetters, Decisions decisions, Payments payments) {
    private static final int SHOWN_BYTES = 128 * 1024;
    private static final int EXPORTED_AT_A_TIME = 500;

    @GetMapping("/dead-letters")
    ResponseEntity<String> list(@RequestParam MultiValueMap<String, String> values) {
        Asked query = new Asked(values);
        DeadLetters.Filter filter = DecisionRequest.filter(query.filter());
        Set<String> banks = new TreeSet<>(inForce.settings().correspondents().keySet());
        Optional.ofNullable(filter.correspondent()).ifPresent(banks::add);
        return pages.show(
                "letters",
                new Letters(
                        query,
                        deadLetters.groups(filter),
                        deadLetters.list(filter, query.page()),
                        banks,
                        decisions.now()));
    }

    @GetMapping("/dead-letters/export")
    void export(@RequestParam MultiValueMap<String, String> values, HttpServletResponse response) throws IOException {
        DeadLetters.Filter filter = DecisionRequest.filter(new Asked(values).filter());
        Instant now = decisions.now();
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=dead-letters.csv");
        response.getWriter().print(Csv.MARK + Csv.head(LetterJson.COLUMNS));
        Long cursor = null;
        do {
            Page<DeadLetter> page = deadLetters.list(filter, new Page.Request(EXPORTED_AT_A_TIME, cursor));
            for (DeadLetter letter : page.items()) {
                response.getWriter().print(Csv.row(LetterJson.of(letter, now), LetterJson.COLUMNS));
            }
            cursor = page.next();
        } while (cursor != null && !response.getWriter().checkError());
    }

    /** A POST comes back from a dry run, with the correction so far. */
    @RequestMapping(
            path = "/dead-letters/{id}",
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<String> one(
            @PathVariable String id, @RequestParam MultiValueMap<String, String> values, HttpServletRequest request) {
        // A link must not fill in a correction.
        return show(id, request.getMethod().equals("POST") ? new Asked(values) : Asked.nothing(), List.of());
    }

    ResponseEntity<String> show(String id, Asked form, List<Refusal.Flaw> flaws) {
        DeadLetter letter = Uetr.tryParse(id)
                .flatMap(it -> deadLetters.find(it.value(), SHOWN_BYTES))
                .orElseThrow(() -> Trouble.noSuch("dead letter"));
        Payment payment = letter.payment();
        return pages.show(
                flaws.isEmpty() ? 200 : 422,
                "letter",
                new Letter(
                        letter,
                        payment == null
                                ? Json.object()
                                : Json.read(payments.find(payment.uetr())
                                        .orElseThrow()
                                        .document()),
                        payment == null ? List.of() : payments.trail(payment),
                        decisions.pendingFor(letter.id()).orElse(null),
                        inForce.settings().deskRules().correctable(),
                        form,
                        flaws,
                        decisions.now()));
    }
}
