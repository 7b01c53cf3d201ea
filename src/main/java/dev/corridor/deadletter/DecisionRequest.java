package dev.corridor.deadletter;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.corridor.format.Fields;
import dev.corridor.format.Json;
import dev.corridor.format.Words;
import dev.corridor.ledger.DeadLetter;
import dev.corridor.ledger.DeadLetters;
import dev.corridor.payment.Action;
import dev.corridor.payment.Bic;
import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Excerpt;
import dev.corridor.payment.Payload;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What an operator asks for.
 *
 * @param filterJson the filter as it was given
 * @param limit null for all that match
 */
public record DecisionRequest(
        Action action,
        DeadLetters.Filter filter,
        String filterJson,
        @Nullable ObjectNode patch,
        @Nullable String message,
        @Nullable Integer limit,
        double ratePerSecond,
        boolean dryRun,
        String note) {

    static final int MAX_ITEMS = 25_000;
    private static final double USUAL_RATE = 100;
    private static final int MAX_PATCH_BYTES = 4 * 1024;
    private static final int MAX_NOTE_CHARS = 1000;

    /** @throws Refusal naming every flawed field */
    public static DecisionRequest read(Payload body) {
        ObjectNode json = Json.readMessage(body);
        Fields fields = new Fields(json);
        Action action = fields.required("action", text(Words.oneOf(Action.class)));
        DeadLetters.Filter filter = fields.required("filter", value -> filter(fields.within("filter", value), value));
        ObjectNode patch = fields.optional("patch", DecisionRequest::patch);
        String message = fields.optional("message", value -> value.isString() ? value.stringValue() : value.toString());
        Integer limit = fields.optional("limit", value -> (int) within(Fields.positiveInteger(value), 1, MAX_ITEMS));
        Double rate = fields.optional(
                "ratePerSecond", value -> within(Fields.decimal(value).doubleValue(), 0.001, 100_000));
        Boolean dryRun = fields.optional("dryRun", DecisionRequest::flag);
        String note = fields.required("note", text(DecisionRequest::note));
        fields.refuseOthers();
        if (action != null && filter != null) {
            boolean idsOnly = filter.ids() != null && json.path("filter").size() == 1;
            if (action.isMark() && !idsOnly) {
                fields.flaw(
                        "filter", "must hold ids and nothing else for " + action + ": it is your word on each payment");
            }
            if (action != Action.REPLAY && (patch != null || message != null)) {
                fields.flaw(patch != null ? "patch" : "message", "goes only with REPLAY");
            }
            if (message != null
                    && (patch != null || filter.ids() == null || filter.ids().size() != 1)) {
                fields.flaw("message", "replaces one message whole: give one id, and no patch");
            }
        }
        fields.refuseIfFlawed();
        return new DecisionRequest(
                requireNonNull(action),
                requireNonNull(filter),
                json.path("filter").toString(),
                patch,
                message,
                limit,
                requireNonNullElse(rate, USUAL_RATE),
                Boolean.TRUE.equals(dryRun),
                requireNonNull(note));
    }

    /** A decision's filter by itself, to show what it would take. */
    public static DeadLetters.Filter filter(ObjectNode json) {
        Fields fields = new Fields(json);
        DeadLetters.Filter filter = filter(fields, json);
        fields.refuseIfFlawed();
        return filter;
    }

    private static DeadLetters.Filter filter(Fields fields, JsonNode json) {
        if (json.isEmpty()) {
            throw new IllegalArgumentException("must not be empty: give ids, or what the entries have in common");
        }
        // An unset shell variable must not widen a decision to everything.
        json.propertyNames().stream()
                .filter(name -> !fields.has(name))
                .forEach(name -> fields.flaw(Excerpt.of(name, 60), "must not be blank"));
        Set<UUID> ids = fields.optional("ids", DecisionRequest::ids);
        DeadLetter.Standing status = fields.optional("status", text(Words.oneOf(DeadLetter.Standing.class)));
        DeadLetters.Filter filter = new DeadLetters.Filter(
                ids,
                status == null && ids == null ? DeadLetter.Standing.OPEN : status,
                fields.optional("kind", text(Words.oneOf(DeadLetterKind.class))),
                fields.optional("uetr", Fields::uetr),
                fields.optional("correspondent", Fields::text),
                fields.optional("reason", Fields::text),
                fields.optional("creditorAgent", text(Bic::new)),
                fields.optional("from", text(Words::from)),
                fields.optional("to", text(Words::to)));
        fields.refuseOthers();
        return filter;
    }

    private static Set<UUID> ids(JsonNode value) {
        if (!value.isArray() || value.isEmpty()) {
            throw new IllegalArgumentException("must be a list of one or more ids");
        }
        return value.valueStream().map(text(Words::id)).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static ObjectNode patch(JsonNode value) {
        if (!(value instanceof ObjectNode patch) || Json.write(value).size() > MAX_PATCH_BYTES) {
            throw new IllegalArgumentException("must be a JSON merge patch of at most 4 KiB");
        }
        return patch;
    }

    private static String note(String text) {
        if (text.length() > MAX_NOTE_CHARS) {
            throw new IllegalArgumentException("must be at most " + MAX_NOTE_CHARS + " characters");
        }
        return text;
    }

    private static boolean flag(JsonNode value) {
        if (!value.isBoolean()) {
            throw new IllegalArgumentException("must be true or false");
        }
        return value.booleanValue();
    }

    private static double within(double value, double least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException("must be from "
                    + BigDecimal.valueOf(least).stripTrailingZeros().toPlainString() + " to " + most);
        }
        return value;
    }

    private static <T> Function<JsonNode, T> text(Function<String, T> parser) {
        return value -> parser.apply(Fields.text(value));
    }
}
