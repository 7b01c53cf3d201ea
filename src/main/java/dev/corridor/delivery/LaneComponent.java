package dev.corridor.delivery;

import dev.corridor.ledger.Bells;
import dev.corridor.ledger.Inquiry;
import dev.corridor.ledger.Ledger;
import dev.corridor.ledger.Permit;
import dev.corridor.payment.Agenda;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;

/**
 * {@code lane:send} gives a route one {@link Permit} at a time, and {@code lane:ask} one {@link Inquiry}. Each is the
 * body, and also the property {@code permit} or {@code inquiry}; the property {@code correspondent} names its bank.
 */
public final class LaneComponent extends DefaultComponent {
    private static final Duration PAUSE_AFTER_UNUSED_PERMIT = Duration.ofSeconds(1);

    private final Ledger ledger;
    private final Bells bells;
    private final List<Link> links;

    public LaneComponent(Ledger ledger, Bells bells, List<Link> links) {
        this.ledger = ledger;
        this.bells = bells;
        this.links = links;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String work, Map<String, Object> parameters) {
        if (!work.equals("send") && !work.equals("ask")) {
            throw new IllegalArgumentException("There are lane:send and lane:ask");
        }
        return new DefaultEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                throw new UnsupportedOperationException("Work enters a lane through the ledger");
            }

            @Override
            public Consumer createConsumer(Processor route) {
                return new Lanes(this, route, work.equals("send"));
            }
        };
    }

    private final class Lanes extends DefaultConsumer {
        private final boolean sends;
        private final Map<Bells.Bell, Lane<?>> lanes = new HashMap<>();

        Lanes(Endpoint endpoint, Processor route, boolean sends) {
            super(endpoint, route);
            this.sends = sends;
        }

        @Override
        protected void doStart() throws Exception {
            super.doStart();
            for (Link link : links) {
                if (sends) {
                    Lane<Permit> lane = sendLane(link);
                    lanes.put(new Bells.Lane(link.correspondent(), Agenda.Step.SEND), lane);
                    lanes.put(new Bells.Lane(link.correspondent(), Agenda.Step.RESEND), lane);
                } else {
                    lanes.put(new Bells.Lane(link.correspondent(), Agenda.Step.ASK), askLane(link));
                }
            }
            lanes.forEach((bell, lane) -> bells.listen(bell, lane::ring));
        }

        @Override
        protected void doStop() throws Exception {
            lanes.keySet().forEach(bells::ignore);
            lanes.values().forEach(Lane::close);
            for (Lane<?> lane : lanes.values()) {
                lane.awaitIdle();
            }
            lanes.clear();
            super.doStop();
        }

        private Lane<Permit> sendLane(Link link) {
            String name = link.correspondent();
            // Taking turns at the odd place keeps even a lane of one fair.
            AtomicInteger turn = new AtomicInteger();
            return new Lane<>(
                    "send-" + name,
                    link.concurrency(),
                    room -> ledger.claimToSend(
                            name, room, turn.incrementAndGet() % 2 == 0 ? Agenda.Step.SEND : Agenda.Step.RESEND),
                    permit -> {
                        run(name, "permit", permit);
                        if (!permit.isSpent()) {
                            pause();
                        }
                    });
        }

        private Lane<Inquiry> askLane(Link link) {
            String name = link.correspondent();
            return new Lane<>(
                    "ask-" + name,
                    link.concurrency(),
                    room -> ledger.claimToAsk(name, room),
                    inquiry -> run(name, "inquiry", inquiry));
        }

        private void run(String correspondent, String property, Object work) {
            Exchange exchange = getEndpoint().createExchange();
            exchange.setProperty("correspondent", correspondent);
            exchange.setProperty(property, work);
            exchange.getMessage().setBody(work);
            try {
                getProcessor().process(exchange);
            } catch (Exception e) {
                exchange.setException(e);
            }
            if (exchange.getException() != null) {
                getExceptionHandler().handleException("The sweep will recover this payment", exchange.getException());
            }
        }

        /** Or a route that sends nothing would race through the whole backlog, again and again. */
        private void pause() {
            try {
                Thread.sleep(PAUSE_AFTER_UNUSED_PERMIT.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
