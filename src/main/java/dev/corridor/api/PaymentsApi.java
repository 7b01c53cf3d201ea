package dev.corridor.api;

import dev.corridor.deadletter.Cancellations;
import dev.corridor.desk.PaymentFinder;
import dev.corridor.desk.PaymentStatusJson;
import dev.corridor.desk.StatusQueries;
import dev.corridor.desk.Worklist;
import dev.corridor.format.FilterParsers;
import dev.corridor.format.json.Json;
import dev.corridor.http.Problem;
import dev.corridor.intake.InboundMessage;
import dev.corridor.ledger.LedgerUnavailable;
import dev.corridor.ledger.decisions.Decision;
import dev.corridor.ledger.decisions.DecisionRepository;
import dev.corridor.ledger.query.Backlog;
import dev.corridor.ledger.query.DeadLetterRepository;
import dev.corridor.ledger.query.PaymentRepository;
import dev.corridor.ledger.search.PaymentFilter;
import dev.corridor.payment.model.Instruction;
import dev.corridor.payment.model.Money;
import dev.corridor.payment.model.State;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.MoneyStatus;
import dev.corridor.payment.progress.Payment;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;
import tools.jackson.databind.node.ObjectNode;

/** {@code /api/payments} and {@code /api/summary}. */
public final class PaymentsApi {
    private final PaymentRepository payments;
    private final DeadLetterRepository deadLetters;
    private final Cancellations cancellations;
    private final PaymentFinder finder;
    private final StatusQueries queries;
    private final Backlog backlog;
    private final DecisionRepository decisions;

    public PaymentsApi(
            PaymentRepository payments,
            DeadLetterRepository deadLetters,
            Cancellations cancellations,
            PaymentFinder finder,
            StatusQueries queries,
            Backlog backlog,
            DecisionRepository decisions) {
        this.payments = payments;
        this.deadLetters = deadLetters;
        this.cancellations = cancellations;
        this.finder = finder;
        this.queries = queries;
        this.backlog = backlog;
        this.decisions = decisions;
    }

    public void submitted(Exchange exchange) {
        Requests.requireStored(exchange);

        boolean duplicate = Boolean.TRUE.equals(exchange.getProperty(Exchange.DUPLICATE_MESSAGE));
        InboundMessage inbound = InboundMessage.of(exchange);
        Instruction instruction = inbound.instruction();
        Uetr uetr = instruction.uetr();
        ObjectNode payment =
                inbound.admitted().map(PaymentsApi::json).or(() -> lookUp(uetr)).orElse(null);
        if (payment == null && !payments.isImported(instruction)) {
            throw new LedgerUnavailable("The payment is not where it was stored", null);
        }
        new ApiCall(exchange)
                .answer(
                        duplicate ? 200 : 202,
                        payment != null
                                ? payment
                                : Json.object().put("uetr", uetr.toString()).put("imported", true));
    }

    public void show(Exchange exchange) {
        ApiCall call = new ApiCall(exchange);
        call.answer(200, call.pathId().map(Uetr::new).flatMap(this::lookUp).orElseThrow(() -> noSuchPayment(call)));
    }

    public void cancel(Exchange exchange) throws InterruptedException {
        ApiCall call = new ApiCall(exchange);
        Payment before = named(call).payment();
        Payment after = cancellations.cancel(
                before.uetr(), Cancellations.read(call.body(), call.user().name()));
        if (after.isBeingCancelled()) {
            throw new Problem(
                    503,
                    "The bank is still being asked about the earlier attempts. The payment will be cancelled unless it was paid.");
        }
        if (after.state() != State.CANCELLED || before.state() == State.CANCELLED) {
            throw new Problem(
                    409,
                    "The payment is " + after.state()
                            + ". Only one that waits to be sent, and is known to be unpaid, can be cancelled; a failed one is discarded.");
        }
        call.answer(200, withTrail(named(call)));
    }

    public void query(Exchange exchange) {
        ApiCall call = new ApiCall(exchange);
        PaymentRepository.Entry before = named(call);
        queries.ask(before.payment().uetr(), call.user().name()).ifPresent(why -> {
            throw new Problem(409, "The bank is not asked: " + why);
        });
        call.answer(202, withTrail(before));
    }

    public void list(Exchange exchange) {
        ApiCall call = new ApiCall(exchange);
        ApiCall.Query query = call.query(
                "state",
                "money",
                "correspondent",
                "source",
                "q",
                "name",
                "account",
                "amount",
                "currency",
                "from",
                "to",
                "limit",
                "cursor");
        PaymentFilter filter = new PaymentFilter(
                query.get("state", FilterParsers.oneOf(State.class)),
                query.get("money", FilterParsers.oneOf(MoneyStatus.class)),
                query.get("correspondent", it -> it),
                query.get("source", it -> it),
                query.get("q", it -> it),
                query.get("name", it -> it),
                query.get("account", it -> it),
                query.get("amount", FilterParsers::amount),
                query.get("currency", Money::currency),
                query.get("from", FilterParsers::from),
                query.get("to", FilterParsers::to));
        PaymentFinder.Found found = finder.find(filter, query.page());
        ObjectNode page = ApiCall.json(found.page(), PaymentStatusJson::of).put("unindexed", found.unindexed());
        if (filter.id() != null) {
            payments.archivedAs(filter.id())
                    .forEach(it -> page.withArrayProperty("archived").add(PaymentStatusJson.ofArchived(it)));
        }
        call.answer(200, page);
    }

    public void summary(Exchange exchange) {
        ApiCall call = new ApiCall(exchange);
        ObjectNode summary = Json.object();
        summary.set("payments", Json.tree(payments.countByState()));
        ObjectNode unfinished = summary.putObject("unfinishedMoney");
        backlog.holdings().stream()
                .filter(it -> it.money() != MoneyStatus.ENDED)
                .collect(Collectors.groupingBy(
                        Backlog.Holding::money,
                        TreeMap::new,
                        Collectors.toMap(
                                Backlog.Holding::currency, Backlog.Holding::amount, BigDecimal::add, TreeMap::new)))
                .forEach((money, totals) -> unfinished.set(money.name(), JsonViews.totals(totals)));
        Worklist own = Worklist.of(call.user(), decisions);
        summary.putObject("yours")
                .put("toApprove", own.toApprove())
                .put("awaitingApproval", own.proposed())
                .putPOJO("declined", own.declined().stream().map(Decision::id).toList());
        call.answer(200, summary.put("openDeadLetters", deadLetters.countOpen()));
    }

    private PaymentRepository.Entry named(ApiCall call) {
        return call.pathId().map(Uetr::new).flatMap(payments::find).orElseThrow(() -> noSuchPayment(call));
    }

    private Problem noSuchPayment(ApiCall call) {
        return call.pathId()
                .map(Uetr::new)
                .flatMap(payments::archived)
                .map(it -> new Problem(409, it.describe()))
                .orElseGet(() -> new Problem(404, "No payment has that UETR"));
    }

    private Optional<ObjectNode> lookUp(Uetr uetr) {
        return payments.find(uetr)
                .map(this::withTrail)
                .or(() -> payments.archived(uetr).map(PaymentStatusJson::ofArchived));
    }

    private ObjectNode withTrail(PaymentRepository.Entry entry) {
        return json(new PaymentRepository.WithTrail(entry, payments.trail(entry.payment())));
    }

    private static ObjectNode json(PaymentRepository.WithTrail payment) {
        return PaymentStatusJson.of(payment.entry())
                .set(
                        "events",
                        Json.tree(payment.trail().stream().map(JsonViews::event).toList()));
    }
}
