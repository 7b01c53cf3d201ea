package dev.corridor.desk;

import dev.corridor.format.json.Json;
import dev.corridor.format.json.PaymentJson;
import dev.corridor.ledger.archive.ArchivedPayment;
import dev.corridor.ledger.query.PaymentRepository;
import dev.corridor.payment.model.Hold;
import dev.corridor.payment.model.Terms;
import dev.corridor.payment.progress.MoneyMovement;
import dev.corridor.payment.progress.MoneyStatus;
import dev.corridor.payment.progress.Payment;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** A stored payment as the API and every export give it. */
public final class PaymentStatusJson {
    public static final List<String> COLUMNS = List.of(
            "receivedAt",
            "uetr",
            "idempotencyKey",
            "state",
            "currency",
            "amount",
            "moneyMoved",
            "netPaid",
            "explanation",
            "debtor.name",
            "debtor.account",
            "creditor.name",
            "creditor.account",
            "reference",
            "correspondent");

    private PaymentStatusJson() {}

    public static ObjectNode of(PaymentRepository.Entry entry) {
        Payment payment = entry.payment();
        Hold hold = payment.holds().open();
        MoneyMovement money = MoneyMovement.of(payment);
        return PaymentJson.withMetadata(fieldsOf(entry), payment.terms().metadata())
                .put("correspondent", payment.correspondent())
                .put("state", payment.state().name())
                .put("attempts", payment.attemptCount())
                .put("receivedAt", payment.progress().receivedAt().toString())
                .put("money", MoneyStatus.of(payment).name())
                .put("moneyMoved", money.moved().name())
                .put("netPaid", money.netPaid() == null ? null : money.netPaid().toPlainString())
                .put("explanation", money.summary())
                .put("releaseAt", Objects.toString(payment.releaseAt(), null))
                .put("delay", Objects.toString(payment.progress().delay(), null))
                .put("similarTo", hold == null ? null : Objects.toString(hold.twin(), null))
                .put("bankReference", payment.bankReference())
                .put("source", entry.origin().sourceName())
                .put("batch", Objects.toString(entry.origin().batch(), null))
                .removeNulls();
    }

    /** The desk must still be able to look at a payment whose content is damaged. */
    private static ObjectNode fieldsOf(PaymentRepository.Entry entry) {
        Terms terms = entry.payment().terms();
        return Json.read(entry.document()) instanceof ObjectNode fields
                ? fields
                : Json.object()
                        .put("idempotencyKey", terms.key().toString())
                        .put("uetr", terms.uetr().toString())
                        .put("amount", terms.money().amount().toPlainString())
                        .put("currency", terms.money().currency().toString());
    }

    public static ObjectNode ofArchived(ArchivedPayment payment) {
        return Json.object()
                .put("uetr", payment.uetr().toString())
                .put("idempotencyKey", payment.key())
                .put("state", payment.state())
                .put("amount", payment.amount())
                .put("currency", payment.currency())
                .put("correspondent", payment.correspondent())
                .put("archived", true)
                .put("archive", payment.file())
                .put("explanation", payment.describe() + ".");
    }
}
