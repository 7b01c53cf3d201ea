package dev.corridor.ledger.sql;

import dev.corridor.payment.model.Terms;
import dev.corridor.payment.model.Timing;
import dev.corridor.payment.model.Uetr;
import dev.corridor.payment.progress.Payment;
import dev.corridor.payment.progress.Schedule;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A row of {@code payments}, column by column. A seal covers these, so it holds whatever a later release makes of them. */
public record PaymentRow(
        Uetr uetr,
        String key,
        String amount,
        String currency,
        @Nullable Instant sendBy,
        @Nullable String timing,
        @Nullable String metadata,
        String correspondent,
        String state,
        @Nullable String step,
        @Nullable Instant dueAt,
        @Nullable Instant deadline,
        String progress) {

    /** @param upgrading whether a node of the first release may have to read it */
    public static PaymentRow of(Payment payment, boolean upgrading) {
        Terms terms = payment.terms();
        Schedule schedule = payment.schedule();
        return new PaymentRow(
                terms.uetr(),
                terms.key().value(),
                terms.money().amount().toPlainString(),
                terms.money().currency().getCurrencyCode(),
                stored(terms.sendBy()),
                terms.timing().equals(Timing.NONE) ? null : RowMappers.json(terms.timing()),
                terms.metadata().isEmpty() ? null : RowMappers.json(new TreeMap<>(terms.metadata())),
                payment.correspondent(),
                payment.state().name(),
                Objects.toString(schedule.step(), null),
                stored(schedule.dueAt()),
                stored(schedule.deadline()),
                ProgressColumn.write(payment.progress(), upgrading));
    }

    public static PaymentRow in(ResultSet row) throws SQLException {
        return new PaymentRow(
                RowMappers.uetr(row),
                row.getString("key"),
                row.getBigDecimal("amount").toPlainString(),
                row.getString("currency"),
                RowMappers.optionalInstant(row, "send_by"),
                row.getString("timing"),
                row.getString("metadata"),
                row.getString("correspondent"),
                row.getString("state"),
                row.getString("step"),
                RowMappers.optionalInstant(row, "due_at"),
                RowMappers.optionalInstant(row, "deadline"),
                row.getString("progress"));
    }

    /** PostgreSQL would round it. */
    private static @Nullable Instant stored(@Nullable Instant time) {
        return time == null ? null : time.truncatedTo(ChronoUnit.MICROS);
    }
}
