package dev.corridor.console;

import dev.corridor.deadletter.Cancellations;
import dev.corridor.format.Json;
import dev.corridor.format.Words;
import dev.corridor.ledger.DeadLetters;
import dev.corridor.ledger.Page;
import dev.corridor.ledger.Payments;
import dev.corridor.payment.Event;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Payment;
import dev.corridor.payment.State;
import dev.corridor.payment.Uetr;
import java.util.List;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record PaymentPages(Pages pages, Payments payments, DeadLetters deadLetters, Cancellations cancellations) {

    @GetMapping("/payments")
    ResponseEntity<String> search(@RequestParam MultiValueMap<String, String> values) {
        Asked query = new Asked(values);
        Page<Payments.Entry> found = payments.list(
                new Payments.Filter(query.get("state", Words.oneOf(State.class)), null, query.get("q", it -> it)),
                query.page());
        return query.has("q") && !query.has("cursor") && found.items().size() == 1
                ? Pages.goTo("/payments/" + found.items().get(0).payment().uetr())
                : pages.show("payments", new PaymentList(query, found));
    }

    @GetMapping("/payments/{uetr}")
    ResponseEntity<String> one(@PathVariable String uetr) {
        Payments.Entry entry = named(uetr);
        List<Event> trail = payments.trail(entry.payment());
        DeadLetters.Filter its =
                new DeadLetters.Filter(null, null, null, entry.payment().uetr(), null, null, null, null, null);
        Timeline timeline = Timeline.of(trail);
        return pages.show(
                "payment",
                new PaymentSheet(
                        entry.payment(),
                        Json.read(entry.document()),
                        timeline,
                        Drawing.of(timeline),
                        deadLetters.list(its, Asked.nothing().page()).items()));
    }

    @PostMapping("/payments/{uetr}/cancel")
    ResponseEntity<String> cancel(@PathVariable String uetr, @RequestParam MultiValueMap<String, String> values)
            throws InterruptedException {
        Asked form = new Asked(values);
        Payload request = Json.write(Map.of("note", form.text("note"), "reason", form.text("reason")));
        Payment after = cancellations.cancel(named(uetr).payment().uetr(), Cancellations.read(request, pages.user()));
        if (after.state() != State.CANCELLED) {
            throw new Trouble(
                    409,
                    "The payment is not cancelled",
                    after.isBeingCancelled()
                            ? "The bank is still being asked about it. It will be cancelled unless it was paid; do not pay it another way until then."
                            : "It has become " + after.state()
                                    + " since the page was shown. Do not pay it another way: open it again.");
        }
        return Pages.goTo("/payments/" + after.uetr());
    }

    private Payments.Entry named(String uetr) {
        return Uetr.tryParse(uetr).flatMap(payments::find).orElseThrow(() -> Trouble.noSuch("payment"));
    }
}
