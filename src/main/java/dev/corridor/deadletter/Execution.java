package dev.corridor.deadletter;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.corridor.format.Fields;
import dev.corridor.format.Json;
import dev.corridor.format.Words;
import dev.corridor.ledger.DeadLetter;
import dev.corridor.ledger.DeadLetters;
import dev.corridor.ledger.Decision;
import dev.corridor.ledger.Decisions;
import dev.corridor.ledger.Deed;
import dev.corridor.ledger.Ledger;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Carries out approved decisions, at their pace. */
public final class Execution {
    private static final Logger LOG = LoggerFactory.getLogger(Execution.class);
    private static final int ITEMS_PER_COMMIT = 200;

    private final Planner planner;
    private final Decisions decisions;
    private final DeadLetters deadLetters;
    private final Ledger ledger;

    public Execution(Planner planner, Decisions decisions, DeadLetters deadLetters, Ledger ledger) {
        this.planner = planner;
        this.decisions = decisions;
        this.deadLetters = deadLetters;
        this.ledger = ledger;
    }

    /** Lets out what is due. Replays leave for their topic; the rest is returned, for {@link #carryOut}. */
    public List<Decisions.Ticket> release() {
        return decisions.release();
    }

    /** Reads a poll of the replay topic. A record that names no item, such as a copied dead letter, is nothing. */
    public List<Decisions.Ticket> tickets(List<Exchange> records) {
        List<Decisions.Ticket> tickets = new ArrayList<>();
        for (Exchange record : records) {
            try {
                Fields fields = new Fields(Json.readMessage(Payload.of(
                        requireNonNullElse((byte[]) record.getMessage().getBody(), new byte[0]))));
                UUID decision = fields.required("decision", value -> Words.id(Fields.text(value)));
                Integer item = fields.required("item", Fields::positiveInteger);
                fields.refuseIfFlawed();
                tickets.add(new Decisions.Ticket(requireNonNull(decision), requireNonNull(item)));
            } catch (Refusal notATicket) {
                LOG.warn("A record on the replay topic names no item of a decision, and is passed over");
            }
        }
        return tickets;
    }

    /** A ticket is only a reminder: the ledger says whether its item is approved, released and still to be done. */
    public void carryOut(List<Decisions.Ticket> tickets) {
        for (int from = 0; from < tickets.size(); from += ITEMS_PER_COMMIT) {
            tickets.subList(from, Math.min(tickets.size(), from + ITEMS_PER_COMMIT)).stream()
                    .collect(Collectors.groupingBy(
                            Decisions.Ticket::decision,
                            Collectors.mapping(Decisions.Ticket::item, Collectors.toList())))
                    .forEach(this::carryOutItems);
        }
    }

    private void carryOutItems(UUID id, List<Integer> numbers) {
        List<Decision.Item> items = decisions.released(id, numbers);
        if (items.isEmpty()) {
            return;
        }
        Decision decision = decisions.find(id).orElseThrow();
        Map<UUID, DeadLetter> letters =
                deadLetters
                        .withoutMessages(
                                items.stream().map(Decision.Item::deadLetter).toList())
                        .stream()
                        .collect(Collectors.toMap(DeadLetter::id, letter -> letter));
        Instant now = decisions.now();
        List<Deed> deeds = items.stream()
                .map(item -> deed(decision, item, requireNonNull(letters.get(item.deadLetter())), now))
                .toList();
        deeds.stream().map(ledger::carryOut).toList().forEach(Ledger::await);
    }

    private Deed deed(Decision decision, Decision.Item item, DeadLetter letter, Instant now) {
        Decision.Proposal proposal = decision.proposal();
        JsonNode patch = proposal.patch() == null ? null : Json.read(Payload.of(proposal.patch()));
        Planner.Plan plan = planner.plan(letter, proposal.action(), patch, proposal.message(), now);
        if (plan.what() instanceof Deed.Refuse refusal) {
            return new Deed(
                    decision, item, letter, new Deed.Refuse("since the decision was proposed: " + refusal.reason()));
        }
        boolean asApproved =
                plan.changes().equals(item.changes()) && Objects.equals(plan.correspondent(), item.correspondent());
        if (!asApproved) {
            return new Deed(decision, item, letter, new Deed.Refuse("it would no longer do what was proposed"));
        }
        if (plan.what() instanceof Deed.Admit admit) {
            // The trail shows what first came in.
            return new Deed(
                    decision,
                    item,
                    deadLetters.find(letter.id(), Json.MAX_MESSAGE_BYTES).orElseThrow(),
                    admit);
        }
        return new Deed(decision, item, letter, plan.what());
    }
}
