package dev.corridor.ledger.sql;

import dev.corridor.payment.lifecycle.Event;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Uetr;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;

/** A row of {@code events}, column by column. */
public record EventRow(
        Uetr uetr, int sequence, Instant at, String type, String state, String actor, String detail, Payload payload) {
    /** Where an event leaves its payload to {@link PackedInstruction}, {@link #payloadIn} needs this beside its columns. */
    public static final String PACKED =
            "(select packed from instructions where uetr = events.uetr and events.payload is null) as packed";

    public static final String SELECT = "select *, " + PACKED + " from events";

    public static EventRow of(Uetr uetr, Event event) {
        return new EventRow(
                uetr,
                event.sequence(),
                event.at(),
                event.type().name(),
                event.state().name(),
                RowMappers.line(event.actor()),
                RowMappers.line(event.detail()),
                event.payload());
    }

    public static EventRow in(ResultSet row) throws SQLException {
        return new EventRow(
                RowMappers.uetr(row),
                row.getInt("sequence"),
                RowMappers.instant(row, "at"),
                row.getString("type"),
                row.getString("state"),
                row.getString("actor"),
                row.getString("detail"),
                payloadIn(row));
    }

    public static Payload payloadIn(ResultSet row) throws SQLException {
        byte[] own = row.getBytes("payload");
        return own != null
                ? Payload.of(own)
                : PackedInstruction.in(row).map(PackedInstruction::document).orElse(Payload.EMPTY);
    }
}
