package dev.corridor.delivery;

import dev.corridor.format.Reply;
import dev.corridor.format.Translator;
import dev.corridor.ledger.Inquiry;
import dev.corridor.ledger.Lanes;
import dev.corridor.ledger.Permit;
import dev.corridor.payment.Answer;
import dev.corridor.payment.Verdict;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;

/** Each correspondent's {@link Breaker} on this node, kept in step with the other nodes' through the ledger. */
public final class Breakers {
    private final Banks banks;
    private final Lanes lanes;
    private final Translator translator;
    private final Map<Link, Breaker> breakers = new ConcurrentHashMap<>();

    /** Those that this node and the ledger last agreed to be down. */
    private final Set<Link> agreedDown = new HashSet<>();

    public Breakers(Banks banks, Lanes lanes, Translator translator) {
        this.banks = banks;
        this.lanes = lanes;
        this.translator = translator;
    }

    Breaker of(Link link) {
        return breakers.computeIfAbsent(link, it -> new Breaker(it.correspondent(), it.pace()));
    }

    void heard(Permit permit, Verdict verdict) {
        banks.find(permit.correspondent()).ifPresent(link -> of(link).heard(permit, verdict));
    }

    public synchronized void tend(CamelContext camel) {
        List<String> downInLedger = lanes.down();
        breakers.keySet().retainAll(banks.links());
        agreedDown.retainAll(banks.links());
        for (Link link : banks.links()) {
            Breaker breaker = of(link);
            String name = link.correspondent();
            boolean down = breaker.isDown();
            if (down && !agreedDown.contains(link)) {
                lanes.markDown(
                        name,
                        link.pace().tripsAfter() + " sends in a row failed, the last with " + breaker.lastError());
            } else if (!down && agreedDown.contains(link)) {
                lanes.markUp(name);
            } else if (down != downInLedger.contains(name)) {
                down = !down;
                breaker.adopt(down);
            }
            if (down) {
                agreedDown.add(link);
            } else {
                agreedDown.remove(link);
            }
            breaker.probeIfDue(failed -> link.addresses().containsKey(Link.Call.STATUS)
                    ? CompletableFuture.supplyAsync(() -> answersAbout(failed, camel), banks.threads())
                    : CompletableFuture.completedFuture(true));
        }
    }

    /** By the bank's own route, and about a real payment, so that a late answer finds its place. */
    private boolean answersAbout(Permit failed, CamelContext camel) {
        Inquiry inquiry = new Inquiry(failed.terms().uetr(), failed.attempt(), failed.policy(), Instant.now());
        Endpoint route = camel.getEndpoint("direct:bank-" + failed.correspondent() + "-status");
        Exchange exchange = route.createExchange();
        exchange.setProperty("correspondent", failed.correspondent());
        exchange.setProperty("inquiry", inquiry);
        try (Producer producer = route.createProducer()) {
            producer.start();
            producer.process(exchange);
        } catch (Exception e) {
            return false;
        }
        return exchange.getMessage().getBody() instanceof Reply reply
                && translator.answer(reply, inquiry.uetr(), inquiry.attempt()) instanceof Answer.Response response
                && response.status() != null;
    }
}
