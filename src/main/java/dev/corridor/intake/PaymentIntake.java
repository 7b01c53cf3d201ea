package dev.corridor.intake;

import dev.corridor.format.BankMessageCodec;
import dev.corridor.format.json.PaymentJson;
import dev.corridor.ledger.Admission;
import dev.corridor.ledger.Ledger;
import dev.corridor.ledger.Submission;
import dev.corridor.ledger.archive.ArchivedPayment;
import dev.corridor.ledger.cluster.OtherNodes;
import dev.corridor.ledger.query.PaymentRepository;
import dev.corridor.payment.model.DeadLetterKind;
import dev.corridor.payment.model.Instruction;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Refusal;
import dev.corridor.payment.policy.Correspondents;
import dev.corridor.routing.Hook;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;

/** Reads a payment, chooses its correspondent, has it checked, and hands it to the ledger. */
public final class PaymentIntake {
    private final PaymentJson json;
    private final BankMessageCodec codec;
    private final Correspondents correspondents;
    private final Ledger ledger;
    private final PaymentRepository payments;
    private final OtherNodes otherNodes;

    public PaymentIntake(
            PaymentJson json,
            BankMessageCodec codec,
            Correspondents correspondents,
            Ledger ledger,
            PaymentRepository payments,
            OtherNodes otherNodes) {
        this.otherNodes = otherNodes;
        this.json = json;
        this.codec = codec;
        this.correspondents = correspondents;
        this.ledger = ledger;
        this.payments = payments;
    }

    /**
     * Leaves the payment's key in the variable {@code idempotencyKey}.
     *
     * @throws Refusal for bad input
     */
    public void validate(Exchange exchange) throws InvalidPayloadException {
        exchange.setVariable(
                "idempotencyKey",
                submission(InboundMessage.read(exchange)).instruction().key().value());
    }

    /** Calls {@code direct:check-payment}, where a route defines it. A payment that the ledger knows is not asked about again. */
    public void check(Exchange exchange) throws InvalidPayloadException {
        if (!Hook.CHECK_PAYMENT.isDefined(exchange.getContext())) {
            return;
        }
        InboundMessage inbound = InboundMessage.read(exchange);
        Submission submission = submission(inbound);
        if (!inbound.checked && payments.admissionOf(submission) == Admission.NEW) {
            try {
                PaymentCheck.require(exchange, PaymentJson.writeWithMetadata(submission.instruction()))
                        .ifPresent(hold -> inbound.submission = submission.heldFor(hold));
            } catch (Refusal refusal) {
                throw refusal.of(Refusal.Identifiers.of(submission.instruction()));
            }
        }
        inbound.checked = true;
    }

    /** For a route to say that a message is meant to be no payment. It is acknowledged, and nothing is kept. */
    public void passOver(Exchange exchange) throws InvalidPayloadException {
        InboundMessage.read(exchange).end(InboundMessage.Result.PASSED_OVER);
    }

    public boolean holdsMany(Exchange exchange) throws InvalidPayloadException {
        return !parts(exchange).isEmpty();
    }

    public List<InboundMessage> parts(Exchange exchange) throws InvalidPayloadException {
        return InboundMessage.read(exchange).transactions();
    }

    /** For the first release's routes: as {@link #validate}, but it leaves a {@link Submission} as the body. */
    public void read(Exchange exchange) throws InvalidPayloadException {
        validate(exchange);
        exchange.getMessage().setBody(InboundMessage.of(exchange).submission);
    }

    /** For the first release's routes. It does nothing, since it would let payments overtake the steps after it. */
    public void storeAhead(Exchange poll) {}

    /** Says whether the payment is new; a conflict is a {@link Refusal}. What a route has left out is done here. */
    boolean store(Exchange exchange) throws InvalidPayloadException {
        check(exchange);
        InboundMessage inbound = InboundMessage.read(exchange);
        Submission submission = submission(inbound);
        Instruction instruction = submission.instruction();
        if (inbound.sharesCommit()) {
            ledger.awaitRoomFor(submission.correspondent());
            return inbound.store(ledger, () -> ledger.admit(submission).thenApply(it -> resultOf(it, instruction)));
        }
        return inbound.store(
                ledger,
                () -> ledger.admitWithReceipt(submission).thenApply(receipt -> {
                    inbound.transitions = receipt.transitions();
                    return resultOf(receipt.admission(), instruction);
                }));
    }

    private static InboundMessage.Result resultOf(Admission admission, Instruction instruction) {
        return switch (admission) {
            case NEW -> InboundMessage.Result.NEW;
            case DUPLICATE -> InboundMessage.Result.DUPLICATE;
            case KEY_TAKEN -> throw conflict("The idempotency key " + instruction.key(), instruction);
            case UETR_TAKEN -> throw conflict("The UETR " + instruction.uetr(), instruction);
            case NEEDS_UPGRADE ->
                throw new Refusal(
                        DeadLetterKind.INVALID,
                        "Nothing is sent: " + admission.remark(),
                        Refusal.Identifiers.of(instruction));
            case RECORD_TAKEN ->
                throw new Refusal(
                        DeadLetterKind.CONFLICT,
                        "Nothing is sent: " + admission.remark(),
                        Refusal.Identifiers.of(instruction));
        };
    }

    private Submission submission(InboundMessage inbound) {
        if (inbound.submission == null) {
            Instruction instruction = json.read(inbound.payment(), inbound.outerKeys());
            Payload document = PaymentJson.write(instruction);
            inbound.submission = new Submission(
                    instruction,
                    correspondentOf(instruction, document),
                    document,
                    inbound.original(),
                    inbound.fingerprint,
                    null);
        }
        return inbound.submission;
    }

    private String correspondentOf(Instruction instruction, Payload document) {
        try {
            String chosen = correspondents.choose(instruction).name();
            codec.requireCarriable(document, chosen);
            return chosen;
        } catch (Refusal nobodyTakesIt) {
            // A repeat is still a duplicate, though the configuration has changed since the first.
            return payments.find(instruction.uetr())
                    .map(known -> known.payment().correspondent())
                    .or(() -> payments.archived(instruction.uetr()).map(ArchivedPayment::correspondent))
                    .or(() -> otherNodes.choiceFor(instruction))
                    .orElseThrow(() -> nobodyTakesIt.of(Refusal.Identifiers.of(instruction)));
        }
    }

    private static Refusal conflict(String identity, Instruction instruction) {
        return new Refusal(
                DeadLetterKind.CONFLICT,
                identity + " already belongs to a payment with other content; that payment is unchanged",
                Refusal.Identifiers.of(instruction));
    }
}
