package dev.corridor.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.corridor.payment.Attempt;
import dev.corridor.payment.Debit;
import dev.corridor.payment.Dialect;
import dev.corridor.payment.References;
import dev.corridor.payment.Return;
import dev.corridor.payment.Status;
import dev.corridor.payment.Uetr;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One thing that an ISO 20022 report says about one payment. */
public sealed interface Notice {
    References references();

    /** @param about the name of the message that it answers, such as {@code pacs.008.001.08}, where it says */
    record OfStatus(
            References references,
            @Nullable String about,
            String code,
            @Nullable String reason,
            boolean houseReason,
            @Nullable String detail)
            implements Notice {

        /** One UETR can also be on a cover payment, a request or a query. */
        public boolean isAboutAPayment() {
            return about == null || about.toLowerCase(Locale.ROOT).contains("pacs.008");
        }

        public Status status(Uetr uetr, @Nullable Attempt latest, Dialect dialect) {
            return dialect.translate(new Status(uetr, code, reason, detail, references.attempt(latest), houseReason));
        }
    }

    record OfReturn(References references, Return money) implements Notice {}

    /**
     * A booking on the settlement account, or one payment's share of it.
     *
     * @param id the bank's references, as for a {@link Debit}; null where it gave none
     * @param amount null where an entry holds several payments and does not say how much is this one's
     * @param standing BOOK, PDNG or INFO
     */
    record OfEntry(
            References references,
            @Nullable String id,
            @Nullable BigDecimal amount,
            String currency,
            boolean isDebit,
            String standing,
            boolean isReversal,
            boolean isFee)
            implements Notice {

        public boolean isBookedDebit() {
            return isDebit && !isReversal && standing.equals("BOOK") && amount != null;
        }

        /** Booked, but for an amount that the entry does not give. */
        public boolean isBlankDebit() {
            return isDebit && !isReversal && standing.equals("BOOK") && amount == null;
        }

        public boolean reversesADebit() {
            return !isDebit && isReversal && !isFee && standing.equals("BOOK");
        }

        /** @param number which of its message's debits under that UETR it is, from 1 */
        public Debit debit(Uetr uetr, int number) {
            return new Debit(requireNonNullElse(id, Debit.nth(number)), uetr, requireNonNull(amount), currency, isFee);
        }
    }
}
