package dev.corridor.intake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.corridor.format.Json;
import dev.corridor.format.Parcel;
import dev.corridor.format.XmlReader;
import dev.corridor.ledger.Ledger;
import dev.corridor.ledger.Origin;
import dev.corridor.ledger.Original;
import dev.corridor.ledger.Submission;
import dev.corridor.payment.IdempotencyKey;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.jspecify.annotations.Nullable;

/** One message on its way in, and whether the ledger holds it yet. */
public final class Arrival {
    private static final String PROPERTY = "CorridorArrival";
    /** A dead letter keeps this much of an oversized message. */
    static final int MAX_KEPT_BYTES = 16 * 1024 * 1024;

    private static final int MAX_HEADERS = 64;
    private static final int MAX_HEADER_BYTES = 4 * 1024;
    private static final Pattern CREDENTIAL = Pattern.compile("(?i).*(authorization|cookie|password|secret|token).*");

    private final Original original;
    private final List<String> outerKeys;
    private final @Nullable Refusal refusal;
    private List<Arrival> parts = List.of();
    private @Nullable Set<String> speaksFor;
    private Payload text;
    private @Nullable Submission submission;
    private @Nullable CompletableFuture<Boolean> storing;
    private volatile boolean kept;

    /** Set by whoever reads it as one. */
    boolean isReport;

    public Arrival(Original original) {
        this(original, null);
    }

    /** @param refusal why the body must not even be parsed */
    Arrival(Original original, @Nullable Refusal refusal) {
        this.outerKeys = original.idempotencyKeys();
        this.original = new Original(
                original.origin(),
                worthKeeping(original.headers()),
                original.body().size() > MAX_KEPT_BYTES
                        ? Payload.of(Arrays.copyOf(original.body().bytes(), MAX_KEPT_BYTES))
                        : original.body());
        this.refusal = refusal;
        this.text = original.body();
    }

    /** The exchange's arrival. Where a route has mapped the body, that is what is read, and the original is kept. */
    static Arrival read(Exchange exchange) throws InvalidPayloadException {
        Object body = exchange.getMessage().getBody();
        if (body instanceof Arrival || body instanceof Submission) {
            return of(exchange);
        }
        Payload text = body instanceof String string
                ? XmlReader.ofDecoded(string)
                : Payload.of(exchange.getMessage().getMandatoryBody(byte[].class));
        if (exchange.getProperty(PROPERTY) == null) {
            Origin origin =
                    Origin.of(Origin.Via.ROUTE, String.valueOf(exchange.getFromRouteId()), exchange.getExchangeId());
            new Arrival(new Original(origin, List.of(), text)).attachTo(exchange);
        }
        Arrival arrival = of(exchange);
        if (!arrival.text.equals(text)) {
            arrival.text = text;
            arrival.submission = null;
            arrival.storing = null;
        }
        return arrival;
    }

    public static Arrival of(Exchange exchange) {
        if (exchange.getMessage().getBody() instanceof Arrival arrival) {
            arrival.attachTo(exchange);
        }
        return requireNonNull(exchange.getProperty(PROPERTY, Arrival.class), "The message came by no known way in");
    }

    void attachTo(Exchange exchange) {
        exchange.setProperty(PROPERTY, this);
    }

    Original original() {
        return original;
    }

    /** What a refusal could read, with what is known beside the message. */
    Refusal.Claim claim(Refusal.Claim read) {
        IdempotencyKey header = outerKeys.stream()
                .map(IdempotencyKey::tryParse)
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(null);
        return new Refusal.Claim(isReport, read.uetr(), read.key() != null ? read.key() : header);
    }

    List<String> outerKeys() {
        return outerKeys;
    }

    Payload text() {
        if (refusal != null) {
            throw refusal;
        }
        return text;
    }

    /** @param number its place in the file, from 1, which tells it from an identical neighbour */
    static Arrival partOf(Original file, Parcel.Item item, int number) {
        Origin from = file.origin();
        Origin origin = new Origin(
                from.via(),
                from.source(),
                from.partition(),
                from.offset(),
                requireNonNullElse(from.messageId(), "") + "#" + number);
        return new Arrival(new Original(origin, file.headers(), item.message()), item.refusal());
    }

    /** Its transactions, where it is a pacs.008 with several. One that is broken, or under one key, is left whole to be refused. */
    List<Arrival> parts() {
        if (parts.isEmpty()
                && refusal == null
                && outerKeys.isEmpty()
                && text.size() <= Json.MAX_MESSAGE_BYTES
                && XmlReader.isXml(text)) {
            List<Arrival> found = new ArrayList<>();
            try {
                Parcel.split(text, item -> found.add(partOf(original, item, found.size() + 1)));
            } catch (Refusal broken) {
                found.clear();
            }
            parts = found.size() > 1 ? found : List.of();
        }
        return parts;
    }

    /** Limits a report to payments that went to these correspondents. */
    public Arrival speakingFor(@Nullable Set<String> correspondents) {
        speaksFor = correspondents;
        return this;
    }

    @Nullable
    Set<String> speaksFor() {
        return speaksFor;
    }

    Submission submission(Supplier<Submission> reader) {
        if (submission == null) {
            submission = reader.get();
        }
        return submission;
    }

    /** Joins the next shared commit without waiting for it. Bad input is left for the route to meet in its turn. */
    void storeAhead(Supplier<CompletableFuture<Boolean>> store) {
        try {
            storing = store.get();
        } catch (RuntimeException badInput) {
            storing = null;
        }
    }

    /** Returns once the ledger holds the message, and says whether it was new. */
    boolean store(Ledger ledger, Supplier<CompletableFuture<Boolean>> store) {
        CompletableFuture<Boolean> commit = storing;
        storing = null;
        if (commit == null) {
            commit = store.get();
            ledger.hurry();
        }
        boolean isNew = Ledger.await(commit);
        kept = true;
        return isNew;
    }

    public boolean isKept() {
        return kept || (!parts.isEmpty() && parts.stream().allMatch(Arrival::isKept));
    }

    private static List<Original.Header> worthKeeping(List<Original.Header> headers) {
        return headers.stream()
                .filter(header -> header.name().length() + header.value().size() <= MAX_HEADER_BYTES)
                .filter(header -> !CREDENTIAL.matcher(header.name()).matches())
                .limit(MAX_HEADERS)
                .toList();
    }

    @Override
    public String toString() {
        return original.origin().toString();
    }
}
