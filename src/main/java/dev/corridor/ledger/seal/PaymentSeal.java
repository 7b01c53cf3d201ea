package dev.corridor.ledger.seal;

import static java.util.Objects.requireNonNull;

import dev.corridor.ledger.sql.EventRow;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.ledger.sql.PaymentRow;
import dev.corridor.payment.model.Payload;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What ties a payment's row to its content and its trail. The column holds these three, and then a seal over them and the row.
 *
 * @param document a digest of what is sent
 * @param message a digest of what came in
 * @param lastLink that of its latest event; 0 where none has one
 */
public record PaymentSeal(Payload document, Payload message, long lastLink) {
    private static final int DIGEST_BYTES = 16;
    private static final int CLEAR_BYTES = 2 * DIGEST_BYTES + Long.BYTES;

    /** For a row that was altered. No document matches it, so sealing the row again vouches for nothing. */
    public static final PaymentSeal BROKEN =
            new PaymentSeal(Payload.of(new byte[DIGEST_BYTES]), Payload.of(new byte[DIGEST_BYTES]), 0);

    /** The columns of {@code instructions} that never change. */
    public record StoredMessage(String key, Payload meaning, Payload original, String headers, String origin) {
        Payload digest() {
            return shortened(new Digest("message")
                    .text(key)
                    .bytes(meaning.bytes())
                    .bytes(original.bytes())
                    .text(headers)
                    .text(origin));
        }

        static StoredMessage in(ResultSet row) throws SQLException {
            return new StoredMessage(
                    row.getString("instruction_key"),
                    Payload.of(row.getBytes("meaning")),
                    PackedInstruction.originalIn(row),
                    row.getString("headers"),
                    row.getString("origin"));
        }
    }

    public static PaymentSeal of(Payload document, StoredMessage message) {
        return new PaymentSeal(digestOf(document), message.digest(), 0);
    }

    /** Empty unless this row of {@code payments} is as the hub wrote it. */
    public static Optional<PaymentSeal> verified(ResultSet row, AuditKeys keys) throws SQLException {
        return verified(PaymentRow.in(row), row.getBytes("seal"), keys);
    }

    static Optional<PaymentSeal> verified(PaymentRow columns, byte @Nullable [] column, AuditKeys keys) {
        if (column == null || column.length != CLEAR_BYTES + AuditKeys.SEAL_BYTES) {
            return Optional.empty();
        }
        PaymentSeal seal = new PaymentSeal(
                Payload.of(Arrays.copyOf(column, DIGEST_BYTES)),
                Payload.of(Arrays.copyOfRange(column, DIGEST_BYTES, 2 * DIGEST_BYTES)),
                ByteBuffer.wrap(column).getLong(2 * DIGEST_BYTES));

        return keys.accepts(Arrays.copyOfRange(column, CLEAR_BYTES, column.length), () -> seal.digestWith(columns))
                ? Optional.of(seal)
                : Optional.empty();
    }

    public Payload column(PaymentRow row, AuditKeys keys) {
        return Payload.of(ByteBuffer.allocate(CLEAR_BYTES + AuditKeys.SEAL_BYTES)
                .put(document.bytes())
                .put(message.bytes())
                .putLong(lastLink)
                .put(requireNonNull(keys.seal(() -> digestWith(row))).bytes())
                .array());
    }

    public boolean covers(@Nullable Payload stored) {
        return stored != null && document.equals(digestOf(stored));
    }

    public PaymentSeal corrected(Payload newDocument) {
        return new PaymentSeal(digestOf(newDocument), message, lastLink);
    }

    public PaymentSeal after(EventRow event, AuditKeys keys) {
        return new PaymentSeal(document, message, keys.link(digestOf(event, lastLink)));
    }

    static Digest digestOf(EventRow event, long linkBefore) {
        return new Digest("event")
                .number(linkBefore)
                .text(event.uetr())
                .number(event.sequence())
                .time(event.at())
                .text(event.type())
                .text(event.state())
                .text(event.actor())
                .text(event.detail())
                .bytes(event.payload().bytes());
    }

    private Digest digestWith(PaymentRow row) {
        return new Digest("payment")
                .bytes(document.bytes())
                .bytes(message.bytes())
                .number(lastLink)
                .text(row.uetr())
                .text(row.key())
                .text(row.amount())
                .text(row.currency())
                .time(row.sendBy())
                .text(row.timing())
                .text(row.correspondent())
                .text(row.state())
                .text(row.step())
                .time(row.dueAt())
                .time(row.deadline())
                .text(row.progress())
                .text(row.metadata());
    }

    private static Payload digestOf(Payload document) {
        return shortened(new Digest("document").bytes(document.bytes()));
    }

    private static Payload shortened(Digest digest) {
        return Payload.of(Arrays.copyOf(digest.finish(), DIGEST_BYTES));
    }
}
