package dev.corridor.intake;

import dev.corridor.format.PaymentJson;
import dev.corridor.format.Translator;
import dev.corridor.ledger.Ledger;
import dev.corridor.ledger.Payments;
import dev.corridor.ledger.Submission;
import dev.corridor.payment.Correspondents;
import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Instruction;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Refusal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;

/** Reads a payment, chooses its correspondent, and hands it to the ledger. */
public final class Reception {
    private final PaymentJson json;
    private final Translator translator;
    private final Correspondents correspondents;
    private final Ledger ledger;
    private final Payments payments;

    public Reception(
            PaymentJson json, Translator translator, Correspondents correspondents, Ledger ledger, Payments payments) {
        this.json = json;
        this.translator = translator;
        this.correspondents = correspondents;
        this.ledger = ledger;
        this.payments = payments;
    }

    /**
     * Leaves a {@link Submission} as the body, and its key in the variable {@code idempotencyKey}.
     *
     * @throws Refusal for bad input
     */
    public void read(Exchange exchange) throws InvalidPayloadException {
        Submission submission = submission(Arrival.read(exchange));
        exchange.getMessage().setBody(submission);
        exchange.setVariable("idempotencyKey", submission.instruction().key().value());
    }

    /** Lets a whole poll share one commit, in the order in which it came. */
    public void storeAhead(List<Arrival> arrivals) {
        arrivals.forEach(this::storeAhead);
        ledger.hurry();
    }

    private void storeAhead(Arrival arrival) {
        if (arrival.parts().isEmpty()) {
            arrival.storeAhead(() -> admit(arrival));
        } else {
            arrival.parts().forEach(this::storeAhead);
        }
    }

    public boolean holdsMany(Exchange exchange) throws InvalidPayloadException {
        return !parts(exchange).isEmpty();
    }

    public List<Arrival> parts(Exchange exchange) throws InvalidPayloadException {
        return Arrival.read(exchange).parts();
    }

    /** Says whether the payment is new; a conflict is a {@link Refusal}. */
    boolean store(Arrival arrival) {
        return arrival.store(ledger, () -> admit(arrival));
    }

    private CompletableFuture<Boolean> admit(Arrival arrival) {
        Instruction instruction = submission(arrival).instruction();
        return ledger.admit(submission(arrival)).thenApply(admission -> switch (admission) {
            case NEW -> true;
            case DUPLICATE -> false;
            case KEY_TAKEN -> throw conflict("The idempotency key " + instruction.key(), instruction);
            case UETR_TAKEN -> throw conflict("The UETR " + instruction.uetr(), instruction);
        });
    }

    Submission submission(Arrival arrival) {
        return arrival.submission(() -> {
            Instruction instruction = json.read(arrival.text(), arrival.outerKeys());
            Payload document = PaymentJson.write(instruction);
            return new Submission(instruction, correspondentOf(instruction, document), document, arrival.original());
        });
    }

    private String correspondentOf(Instruction instruction, Payload document) {
        try {
            String chosen = correspondents.choose(instruction).name();
            translator.requireCarriable(document, chosen);
            return chosen;
        } catch (Refusal nobodyTakesIt) {
            // A repeat is still a duplicate, though the configuration has changed since the first.
            return payments.find(instruction.uetr())
                    .map(known -> known.payment().correspondent())
                    .orElseThrow(() -> nobodyTakesIt.of(Refusal.Claim.of(instruction)));
        }
    }

    private static Refusal conflict(String identity, Instruction instruction) {
        return new Refusal(
                DeadLetterKind.CONFLICT,
                identity + " already belongs to a payment with other content; that payment is unchanged",
                Refusal.Claim.of(instruction));
    }
}
