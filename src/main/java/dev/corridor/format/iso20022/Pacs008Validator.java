package dev.corridor.format.iso20022;

import com.prowidesoftware.swift.model.mx.dic.CreditTransferTransaction39;
import dev.corridor.format.json.PartyJson;
import dev.corridor.payment.model.Excerpt;
import dev.corridor.payment.model.Money;
import dev.corridor.payment.model.Refusal;
import jakarta.xml.bind.annotation.XmlType;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a transaction against pacs.008.001.08, and puts it in the schema's order. The structure is that of Prowide's
 * model. Prowide's own reader would drop what it does not know, and checks no length, so neither is left to it.
 */
final class Pacs008Validator {
    private enum Content {
        ELEMENTS,
        AMOUNT,
        TEXT
    }

    /** @param form null for text that has only a limit to its length */
    private record Slot(
            Class<?> type,
            Content content,
            boolean required,
            int mostRepeats,
            int order,
            @Nullable Pattern form,
            int mostChars) {}

    private static final Map<Class<?>, Map<String, Slot>> SLOTS = new ConcurrentHashMap<>();
    private static final Map<String, Integer> MOST_REPEATS =
            Map.of("AdrLine", 7, "RgltryRptg", 10, "RltdRmtInf", 10, "AddtlRmtInf", 3);
    private static final Map<String, String> OLDER_NAMES = Map.of(
            "BIC",
            "BICFI",
            "BICOrBEI",
            "AnyBIC",
            "PrvsInstgAgt",
            "PrvsInstgAgt1",
            "PrvsInstgAgtAcct",
            "PrvsInstgAgt1Acct",
            "Pty",
            "Agt");
    private static final String DATE = "\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])";
    private static final String TIME = "([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d+)?";
    private static final String ZONE = "(Z|[+-](0\\d|1[0-4]):[0-5]\\d)?";
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,18}(\\.\\d{1,5}0{0,20})?");
    private static final Map<Class<?>, String> FORMS_BY_TYPE = Map.of(
            LocalDate.class,
            DATE + ZONE,
            OffsetDateTime.class,
            DATE + "T" + TIME + ZONE,
            OffsetTime.class,
            TIME + ZONE,
            Boolean.class,
            "true|false|1|0",
            BigDecimal.class,
            "\\d{1,11}(\\.\\d{1,10}0*)?");

    /** By element, or by type and element where a name has several limits. Any other text may have 35 characters. */
    private static final Map<String, Integer> LENGTHS = table(Map.of(
            4, "Cd ChanlTp Rsn",
            5, "ClearingSystemIdentification2Choice.Cd",
            10, "StructuredRegulatoryReporting3.Cd",
            16, "BldgNb PstBx PstCd",
            34, "GenericAccountIdentification1.Id",
            35, "LocalInstrument2Choice.Cd",
            70, "Dept SubDept StrtNm Flr Room AdrLine CashAccount38.Nm",
            128, "OtherContact1.Id",
            140, "Nm InstrInf RefNb AddtlInf Ustrd AddtlRmtInf",
            2048, "EmailAdr ElctrncAdr Desc ProxyAccountIdentification1.Id"));

    private static final Map<String, String> FORMS = table(Map.of(
            "[A-Z0-9]{4}[A-Z]{2}[A-Z0-9]{2}([A-Z0-9]{3})?", "BICFI AnyBIC",
            "[A-Z0-9]{18}\\d\\d", "LEI",
            "[A-Z]{2}", "Ctry CtryOfBirth CtryOfRes",
            "[A-Z]{3}", "Ccy",
            "[A-Z]{2}\\d\\d[a-zA-Z0-9]{1,30}", "IBAN",
            "\\+\\d{1,3}-[0-9()+-]{1,30}", "PhneNb MobNb FaxNb",
            "[a-zA-Z0-9]{4}", "GenericIdentification30.Id",
            "[0-9a-f-]{36}", "UETR",
            "\\d{1,18}", "SeqNb"));

    private final List<Refusal.FieldError> fieldErrors = new ArrayList<>();

    private Pacs008Validator() {}

    /** Changes the transaction in place, and returns what cannot be carried. */
    static List<Refusal.FieldError> conform(XmlElement transaction) {
        Pacs008Validator pacs008Validator = new Pacs008Validator();
        pacs008Validator.conform(transaction, CreditTransferTransaction39.class, "");
        return pacs008Validator.fieldErrors.stream().limit(50).toList();
    }

    private void conform(XmlElement element, Class<?> type, String path) {
        Map<String, Slot> slots = SLOTS.computeIfAbsent(type, Pacs008Validator::slotsOf);
        if (element.name.equals("AdrTp") && !element.text.isEmpty()) {
            element.put("Cd", element.text).text = "";
        }
        if (!element.text.isEmpty()) {
            fieldError(path + ".", "must hold elements, not text");
        }
        element.children.replaceAll(child -> slots.containsKey(child.name)
                ? child
                : child.renamed(OLDER_NAMES.getOrDefault(child.name, child.name)));
        int[] counts = new int[slots.size()];
        for (XmlElement child : element.children) {
            Slot slot = slots.get(child.name);
            if (slot != null) {
                counts[slot.order()]++;
            }
            if (slot == null || child.name.equals("SplmtryData")) {
                fieldError(path + Excerpt.of(child.name, 40), "cannot be carried in a pacs.008.001.08");
            } else if (slot.content() == Content.AMOUNT) {
                checkAmount(child, path + child.name);
            } else if (slot.content() == Content.ELEMENTS) {
                conform(child, slot.type(), path + child.name + "/");
            } else {
                checkText(child, slot, path + child.name);
            }
        }
        boolean choice = type.getSimpleName().endsWith("Choice");
        if (choice && element.children.size() != 1) {
            fieldError(path + ".", "must hold exactly one of " + slots.keySet());
        }
        slots.forEach((name, slot) -> {
            int count = counts[slot.order()];
            int most = slot.mostRepeats();
            if (count > most) {
                fieldError(path + name, "comes " + count + " times, and a pacs.008.001.08 can carry " + most);
            } else if (count == 0 && slot.required() && !choice) {
                fieldError(path + name, "is required");
            }
        });
        element.children.sort(Comparator.comparingInt(
                child -> slots.containsKey(child.name) ? slots.get(child.name).order() : 0));
    }

    /** Writes it at its currency's decimals, so that trailing zeros do not change what a payment means. */
    private void checkAmount(XmlElement amount, String path) {
        if (!AMOUNT.matcher(amount.text).matches() || amount.currency == null || !amount.children.isEmpty()) {
            fieldError(path, "must be an amount with a point and no separators, such as 1200.50, and its Ccy");
            return;
        }
        try {
            BigDecimal value = new BigDecimal(amount.text).stripTrailingZeros();
            Currency currency = Money.currency(amount.currency);
            amount.text = value.setScale(Math.max(value.scale(), currency.getDefaultFractionDigits()))
                    .toPlainString();
            amount.currency = currency.getCurrencyCode();
        } catch (IllegalArgumentException e) {
            fieldError(path + "/@Ccy", String.valueOf(e.getMessage()));
        }
    }

    private void checkText(XmlElement leaf, Slot slot, String path) {
        if (leaf.name.equals("IBAN") || leaf.name.equals("BICFI")) {
            leaf.text = PartyJson.compact(leaf.text);
        }
        Pattern form = slot.form();
        int most = slot.mostChars();
        if (leaf.text.isEmpty() || !leaf.children.isEmpty() || leaf.currency != null) {
            fieldError(path, "must hold text, and only that");
        } else if (form != null && !form.matcher(leaf.text).matches()) {
            fieldError(path, "must have the form " + form);
        } else if (form == null && leaf.text.length() > most) {
            fieldError(path, "has " + leaf.text.length() + " characters, and a pacs.008 can carry " + most);
        }
    }

    private void fieldError(String path, String message) {
        fieldErrors.add(new Refusal.FieldError(path.replace("/.", ""), message));
    }

    private static Map<String, Slot> slotsOf(Class<?> type) {
        List<String> order =
                new ArrayList<>(List.of(type.getAnnotation(XmlType.class).propOrder()));
        order.retainAll(Stream.of(type.getDeclaredFields())
                .filter(it -> it.isAnnotationPresent(jakarta.xml.bind.annotation.XmlElement.class))
                .map(Field::getName)
                .toList());
        Map<String, Slot> slots = new TreeMap<>();
        for (Field field : type.getDeclaredFields()) {
            var element = field.getAnnotation(jakarta.xml.bind.annotation.XmlElement.class);
            if (element != null) {
                slots.put(element.name(), slotOf(field, element, order.indexOf(field.getName())));
            }
        }
        return new LinkedHashMap<>(slots);
    }

    private static Slot slotOf(Field field, jakarta.xml.bind.annotation.XmlElement element, int order) {
        Class<?> held = field.getGenericType() instanceof ParameterizedType list
                ? (Class<?>) list.getActualTypeArguments()[0]
                : field.getType();
        String name = element.name();
        String key = field.getDeclaringClass().getSimpleName() + "." + name;
        String form = held.isEnum()
                ? Stream.of(held.getEnumConstants())
                        .map(code -> code.toString().replace("_", ""))
                        .collect(Collectors.joining("|"))
                : FORMS.getOrDefault(key, FORMS.getOrDefault(name, FORMS_BY_TYPE.get(held)));
        return new Slot(
                held,
                contentOf(held),
                element.required(),
                field.getType() == List.class ? MOST_REPEATS.getOrDefault(name, Integer.MAX_VALUE) : 1,
                order,
                form == null ? null : Pattern.compile(form),
                LENGTHS.getOrDefault(key, LENGTHS.getOrDefault(name, 35)));
    }

    private static Content contentOf(Class<?> type) {
        if (type.getSimpleName().endsWith("CurrencyAndAmount")) {
            return Content.AMOUNT;
        }
        return type.isAnnotationPresent(XmlType.class) && !type.isEnum() ? Content.ELEMENTS : Content.TEXT;
    }

    private static <T> Map<String, T> table(Map<T, String> namesByLimit) {
        Map<String, T> table = new HashMap<>();
        namesByLimit.forEach((limit, names) -> Stream.of(names.split(" ", -1)).forEach(name -> table.put(name, limit)));
        return table;
    }
}
