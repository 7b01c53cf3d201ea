package dev.corridor.intake;

import static java.util.Objects.requireNonNull;

import dev.corridor.format.BatchFileSplitter;
import dev.corridor.format.BatchItem;
import dev.corridor.format.InputFile;
import dev.corridor.format.iso20022.XmlReader;
import dev.corridor.format.json.Json;
import dev.corridor.ledger.Ledger;
import dev.corridor.ledger.Origin;
import dev.corridor.ledger.OriginalMessage;
import dev.corridor.ledger.Submission;
import dev.corridor.ledger.query.PaymentRepository;
import dev.corridor.payment.lifecycle.Transition;
import dev.corridor.payment.model.IdempotencyKey;
import dev.corridor.payment.model.Instruction;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Refusal;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.Payment;
import dev.corridor.routing.StepFailure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** One message on its way in, and whether the ledger holds it yet. */
public final class InboundMessage {
    private static final String PROPERTY = "CorridorInboundMessage";

    /** A dead letter keeps this much of an oversized message. */
    public static final int MAX_KEPT_BYTES = 16 * 1024 * 1024;

    private static final int MAX_HEADERS = 64;
    private static final int MAX_HEADER_BYTES = 4 * 1024;
    private static final Pattern CREDENTIAL = Pattern.compile("(?i).*(authorization|cookie|password|secret|token).*");

    /** What the ledger made of it. */
    public enum Result {
        NEW,
        DUPLICATE,
        REFUSED,
        PASSED_OVER
    }

    private final OriginalMessage original;
    private final List<String> outerKeys;
    private final @Nullable Refusal unreadable;

    /** Its transactions, or the pieces that a route has split it into. Each is kept by itself. */
    private final List<InboundMessage> parts = Collections.synchronizedList(new ArrayList<>(0));

    private @Nullable Set<String> correspondentLimit;
    private Payload text;
    private @Nullable Exchange exchange;
    private volatile @Nullable Result result;

    /** Null where it waits for its own commit. */
    private @Nullable PendingStores sharesCommitWith;

    /** Both are of the present text. */
    @Nullable
    Submission submission;

    boolean checked;

    /** Whether it is on its way into the ledger, or there. */
    volatile boolean handedOver;

    volatile boolean refused;

    /** Of its admission, where it was new and waited for a commit of its own. */
    volatile List<Transition> transitions = List.of();

    private boolean isReport;

    /** What its source's mapping reads; null until its source has split it. */
    @Nullable
    BatchItem record;

    /** Null where the bytes of the original are what names its record. */
    @Nullable
    Payload fingerprint;

    private boolean mapped;
    private Consumer<Result> onEnd = result -> {};

    public InboundMessage(OriginalMessage original) {
        this(original, null);
    }

    /** @param unreadable why the body must not even be parsed */
    public InboundMessage(OriginalMessage original, @Nullable Refusal unreadable) {
        this.outerKeys = original.idempotencyKeys();
        this.original = new OriginalMessage(
                original.origin(),
                worthKeeping(original.headers()),
                original.body().size() > MAX_KEPT_BYTES
                        ? Payload.of(Arrays.copyOf(original.body().bytes(), MAX_KEPT_BYTES))
                        : original.body());
        this.unreadable = unreadable;
        this.text = original.body();
    }

    /** The exchange's inbound message. Where a route has mapped the body, that is what is read, and the original is kept. */
    public static InboundMessage read(Exchange exchange) throws InvalidPayloadException {
        Object body = exchange.getMessage().getBody();
        if (body instanceof InboundMessage || body instanceof Submission) {
            return of(exchange);
        }
        Payload text = body instanceof String string
                ? XmlReader.ofDecoded(string)
                : Payload.of(exchange.getMessage().getMandatoryBody(byte[].class));
        InboundMessage known = exchange.getProperty(PROPERTY, InboundMessage.class);
        if (known == null) {
            Origin origin =
                    Origin.of(Origin.Via.ROUTE, String.valueOf(exchange.getFromRouteId()), exchange.getExchangeId());
            return new InboundMessage(new OriginalMessage(origin, List.of(), text)).attachTo(exchange);
        }
        boolean another = known.handedOver && !known.text.equals(text);
        // By id, since Camel gives a predicate a copy of the exchange.
        if (another
                || !exchange.getExchangeId()
                        .equals(requireNonNull(known.exchange).getExchangeId())) {
            // A route has split the message, or admits from it twice.
            return known.addPart(new BatchItem(text, null)).attachTo(exchange);
        }
        if (!known.text.equals(text)) {
            known.text = text;
            known.submission = null;
            known.checked = false;
        }
        return known;
    }

    /** Where the body is still an inbound message, it is replaced by that message's bytes. */
    public static InboundMessage of(Exchange exchange) {
        return find(exchange)
                .orElseThrow(() -> new IllegalStateException("The message did not come through an intake route"));
    }

    public static Optional<InboundMessage> find(Exchange exchange) {
        if (exchange.getMessage().getBody() instanceof InboundMessage inbound) {
            inbound.attachTo(exchange);
            exchange.getMessage().setBody(inbound.text.bytes());
        }
        return Optional.ofNullable(exchange.getProperty(PROPERTY, InboundMessage.class));
    }

    public InboundMessage attachTo(Exchange carrier) {
        carrier.setProperty(PROPERTY, this);
        exchange = carrier;
        return this;
    }

    /** For a user's own route, which may read the sender's headers. Camel's are left out, since they steer. */
    public void copyTo(Message message, boolean asText) {
        message.setBody(asText ? text.text() : text.bytes());
        original.headers().stream()
                .filter(header -> !header.name().matches("(?is)(camel|org\\.apache\\.camel|kafka\\.).*"))
                .forEach(header ->
                        message.setHeader(header.name(), header.value().text()));
    }

    /** What a step threw for this message, where no error handler took it. */
    public Optional<StepFailure> failure() {
        return exchange == null || exchange.getException() == null
                ? Optional.empty()
                : Optional.of(StepFailure.of(exchange, exchange.getException()));
    }

    public OriginalMessage original() {
        return original;
    }

    /** For a payment that has been validated. */
    public Uetr uetr() {
        return instruction().uetr();
    }

    /** For a payment that has been validated. */
    public Instruction instruction() {
        return requireNonNull(submission).instruction();
    }

    /** What a refusal could read, with what is known beside the message. */
    public Refusal.Identifiers identifiers(Refusal.Identifiers read) {
        Refusal.Identifiers known = submission == null ? read : Refusal.Identifiers.of(submission.instruction());
        IdempotencyKey header = outerKeys().stream()
                .map(IdempotencyKey::tryParse)
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(null);
        return new Refusal.Identifiers(isReport, known.uetr(), known.key() != null ? known.key() : header);
    }

    /** A source reads these itself. */
    List<String> outerKeys() {
        return original.origin().sourceName() == null ? outerKeys : List.of();
    }

    /** A source's record gets its key, and its prefix, from the source, or the same payment could have two. */
    Payload payment() {
        if (original.origin().sourceName() != null && !mapped) {
            throw Refusal.malformed(
                    "The message belongs to a source, and its route does not go through direct:admit-record");
        }
        return text();
    }

    void mapTo(Payload payment) {
        text = payment;
        mapped = true;
        submission = null;
    }

    public Payload text() {
        if (unreadable != null) {
            throw unreadable;
        }
        return text;
    }

    /** @param number its place in the file, from 1 */
    public static InboundMessage partOf(OriginalMessage file, BatchItem item, int number) {

        // Each part stores its own copy of them.
        List<OriginalMessage.Header> headers = file.headers().stream()
                .filter(header -> header.name().length() + header.base64().length() <= MAX_HEADER_BYTES / 10)
                .toList();
        InboundMessage part = new InboundMessage(
                new OriginalMessage(file.origin().part(number), headers, item.message()), item.refusal());
        part.fingerprint = item.fingerprint();
        return part;
    }

    /** As {@link #partOf}, for one that its source has split off. */
    public static InboundMessage recordOf(OriginalMessage file, BatchItem item, int number) {
        InboundMessage part = partOf(file, new BatchItem(item.message(), null), number);
        part.splitInto(List.of(item));
        return part;
    }

    /** A message of one record stays whole, and so keeps the key in its header. */
    void splitInto(List<BatchItem> records) {
        if (records.size() == 1) {
            record = records.get(0);
            fingerprint = records.get(0).fingerprint();
        } else {
            OriginalMessage shared = original.withoutKeys();
            records.forEach(item -> adopt(recordOf(shared, item, parts.size() + 1)));
        }
    }

    List<InboundMessage> parts() {
        return List.copyOf(parts);
    }

    private synchronized InboundMessage addPart(BatchItem item) {
        return adopt(partOf(original, item, parts.size() + 1));
    }

    private InboundMessage adopt(InboundMessage part) {
        part.limitedTo(correspondentLimit).onEnd(onEnd);
        part.sharesCommitWith = sharesCommitWith;
        parts.add(part);
        return part;
    }

    /** Empty unless it is a pacs.008 with several. One that is broken, or under one key, is left whole to be refused. */
    List<InboundMessage> transactions() {
        if (parts.isEmpty()
                && unreadable == null
                && outerKeys.isEmpty()
                && text.size() <= Json.MAX_MESSAGE_BYTES
                && XmlReader.isXml(text)) {
            List<BatchItem> found = new ArrayList<>();
            try {
                BatchFileSplitter.split(InputFile.of(text), item -> {
                    found.add(item);
                    if (found.size() > BatchItem.MAX_PER_MESSAGE) {
                        throw Refusal.invalid("CdtTrfTxInf", "comes too often");
                    }
                });
            } catch (Refusal broken) {
                found.clear();
            }
            if (found.size() > 1) {
                found.forEach(this::addPart);
            } else if (found.size() == 1) {
                fingerprint = found.get(0).fingerprint();
            }
        }
        return List.copyOf(parts);
    }

    /** @param pending null to make it wait for a commit of its own */
    public void shareCommitWith(@Nullable PendingStores pending) {
        sharesCommitWith = pending;
    }

    boolean sharesCommit() {
        return sharesCommitWith != null;
    }

    /** The new payment as it was stored. Empty for a duplicate, and for one that shared a commit. */
    public Optional<PaymentRepository.WithTrail> admitted() {
        if (submission == null || transitions.isEmpty()) {
            return Optional.empty();
        }
        Payment payment = transitions.get(transitions.size() - 1).payment();
        return Optional.of(new PaymentRepository.WithTrail(
                new PaymentRepository.Entry(payment, submission.document(), original.origin()),
                transitions.stream().flatMap(it -> it.events().stream()).toList()));
    }

    /** For a query whose answer holds for all the messages that share a commit. */
    public void checkOncePerCommit(Runnable check) {
        if (sharesCommitWith == null) {
            check.run();
        } else {
            sharesCommitWith.checkOnce(check);
        }
    }

    public void markAsReport() {
        isReport = true;
    }

    /** Limits a report to payments that went to these correspondents. */
    public InboundMessage limitedTo(@Nullable Set<String> correspondents) {
        correspondentLimit = correspondents;
        return this;
    }

    @Nullable
    public Set<String> correspondentLimit() {
        return correspondentLimit;
    }

    /**
     * Says whether it was new, once the ledger holds it. One that shares a commit is only handed over, and counts as new.
     *
     * @param store may be called again after an outage
     */
    public boolean store(Ledger ledger, Supplier<CompletableFuture<Result>> store) {
        if (sharesCommitWith != null) {
            sharesCommitWith.add(this, store);
            return true;
        }
        CompletableFuture<Result> commit = store.get();
        ledger.flush();
        end(Ledger.await(commit));
        return result == Result.NEW;
    }

    public void onEnd(Consumer<Result> listener) {
        onEnd = listener;
    }

    void end(Result how) {
        onEnd.accept(how);
        result = how;
        handedOver = true;
    }

    @Nullable
    public Result result() {
        return result;
    }

    boolean hasRefusal() {
        return refused || parts().stream().anyMatch(InboundMessage::hasRefusal);
    }

    public boolean isStored() {
        return parts.isEmpty() ? result != null : List.copyOf(parts).stream().allMatch(InboundMessage::isStored);
    }

    /** Itself and its parts, as far as they are neither stored nor split further. */
    public Stream<InboundMessage> unstored() {
        return parts.isEmpty()
                ? Stream.of(this).filter(it -> !handedOver)
                : List.copyOf(parts).stream().flatMap(InboundMessage::unstored);
    }

    public static boolean isWorthKeeping(OriginalMessage.Header header) {
        return header.name().length() + header.value().size() <= MAX_HEADER_BYTES
                && !CREDENTIAL.matcher(header.name()).matches();
    }

    private static List<OriginalMessage.Header> worthKeeping(List<OriginalMessage.Header> headers) {
        return headers.stream()
                .filter(InboundMessage::isWorthKeeping)
                .limit(MAX_HEADERS)
                .toList();
    }

    @Override
    public String toString() {
        return original.origin().toString();
    }
}
