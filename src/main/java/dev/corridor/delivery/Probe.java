package dev.corridor.delivery;

import dev.corridor.format.BankJson;
import dev.corridor.format.Json;
import dev.corridor.format.Reply;
import dev.corridor.format.Translator;
import dev.corridor.payment.Answer;
import dev.corridor.payment.Attempt;
import dev.corridor.payment.Correspondents;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Uetr;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.apache.camel.CamelContext;

/** Tries a correspondent's connection and credentials without sending a payment, and says what is wrong. */
public final class Probe {
    public record Finding(boolean ok, String text) {}

    private final Banks banks;
    private final Translator translator;
    private final Correspondents correspondents;

    public Probe(Banks banks, Translator translator, Correspondents correspondents) {
        this.banks = banks;
        this.translator = translator;
        this.correspondents = correspondents;
    }

    public List<Finding> of(String name, CamelContext camel) {
        Link link = banks.find(name).orElseThrow();
        return link.addresses().keySet().stream()
                .sorted()
                .map(call -> {
                    Finding finding = probe(link, call, camel);
                    return new Finding(finding.ok(), call.label() + ": " + finding.text());
                })
                .toList();
    }

    private Finding probe(Link link, Link.Call call, CamelContext camel) {
        Duration timeout = correspondents.policyOf(link.correspondent()).timeout();
        if (link.transport(call).equals("jms")) {
            return banks.brokerFault(link)
                    .map(fault -> new Finding(false, "no connection to the broker: " + fault))
                    .orElse(
                            new Finding(
                                    true,
                                    "the broker takes a connection; answers are read only by a running hub, so nothing was asked"));
        }
        if (call == Link.Call.SEND) {
            return link.transport(call).equals("http")
                    ? judge(banks.http(link).options(link, timeout), "reached, by an OPTIONS request")
                    : new Finding(true, "not tried, since it would pay");
        }
        Uetr uetr = new Uetr(UUID.randomUUID());
        Attempt attempt = new Attempt(1, link.correspondent(), Instant.now(), Instant.now(), 1);
        Payload query = call == Link.Call.STATUS
                ? translator.query(uetr, attempt, Instant.now())
                : Json.write(Json.object().put("uetr", uetr.toString()));
        Reply reply = banks.transport(link, call, camel)
                .call(new Transport.Request(
                        link, call, uetr, attempt, link.credentials().headers(), query, timeout));
        Finding reached = judge(reply, "");
        if (!reached.ok()) {
            return reached;
        }
        Answer answer = translator.answer(reply, uetr, attempt);
        if (call == Link.Call.DEBITS) {
            return List.of().equals(BankJson.readAccount(reply).debits())
                    ? new Finding(true, "no debit for a random UETR, as it should be")
                    : new Finding(false, answer.describe() + " for a random UETR; it must be 200 and {\"debits\": []}");
        }
        return answer instanceof Answer.Response response
                        && response.status() != null
                        && response.status().isNotFound()
                        && response.status().uetr().equals(uetr)
                ? new Finding(true, "a random UETR is not found, as it should be")
                : new Finding(
                        false,
                        answer.describe()
                                + " for a random UETR. It must name that UETR as never received, or no timeout can be cleared: is the address right?");
    }

    private static Finding judge(Reply reply, String whenReached) {
        if (reply instanceof Reply.Http http) {
            boolean refused = http.code() == 401 || http.code() == 403;
            return new Finding(
                    !refused,
                    refused
                            ? "HTTP " + http.code()
                                    + ": the bank does not accept these credentials; see headers, oauth2 and tls"
                            : whenReached);
        }
        String message = ((Reply.None) reply).silence().message();
        if (message.contains("PKIX")) {
            return new Finding(
                    false,
                    "the bank's certificate is not trusted: put its CA in the truststore of the bundle under tls ("
                            + message + ")");
        }
        return new Finding(
                false,
                message.matches(".*(certificate_required|bad_certificate|unknown_ca|certificate_unknown).*")
                        ? "the bank wants a client certificate that it trusts: see the keystore of the bundle under tls ("
                                + message + ")"
                        : message);
    }
}
