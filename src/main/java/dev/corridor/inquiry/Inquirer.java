package dev.corridor.inquiry;

import dev.corridor.format.BankJson;
import dev.corridor.format.Reply;
import dev.corridor.format.Translator;
import dev.corridor.ledger.Inquiry;
import dev.corridor.ledger.Ledger;
import dev.corridor.payment.Fact;
import dev.corridor.payment.Findings;
import dev.corridor.payment.InquiryPolicy;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangeProperty;

/** Gathers the replies to one round of questions, and puts them in the ledger. */
public final class Inquirer {
    private final Ledger ledger;

    private final Translator translator;

    public Inquirer(Ledger ledger, Translator translator) {
        this.translator = translator;
        this.ledger = ledger;
    }

    public boolean hasStatusQuery(@ExchangeProperty("inquiry") Inquiry inquiry) {
        return inquiry.policy().inquiry().sources().contains(InquiryPolicy.Source.STATUS);
    }

    public boolean hasSettlementAccount(@ExchangeProperty("inquiry") Inquiry inquiry) {
        return inquiry.policy().inquiry().sources().contains(InquiryPolicy.Source.DEBITS);
    }

    /** Takes the replies from the variables {@code status} and {@code debits}. A missing one proves nothing. */
    public void record(@ExchangeProperty("inquiry") Inquiry inquiry, Exchange exchange) {
        Findings findings = new Findings(
                inquiry.attempt(),
                inquiry.begunAt(),
                exchange.getVariable("status") instanceof Reply reply
                        ? translator.answer(reply, inquiry.uetr(), inquiry.attempt())
                        : null,
                exchange.getVariable("debits") instanceof Reply reply ? BankJson.readAccount(reply) : null);
        Ledger.await(ledger.record(inquiry.uetr(), new Fact.Asked(findings)));
    }
}
