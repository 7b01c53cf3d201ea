package dev.corridor.ledger.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Uetr;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.springframework.util.Assert;

/**
 * A payment's first document and the message that it came in, as one zlib stream in {@code instructions.packed}. The two
 * say the same, so together they take less room than either alone. A row that has this needs neither plain column.
 */
public record PackedInstruction(Payload document, Payload original) {
    /** PostgreSQL compresses larger ones itself, and can then give a list the beginning of one. */
    private static final int MAX_BYTES = 16 * 1024;

    /** With the payment's UETR after it, the stream's dictionary. Stored rows depend on every byte. */
    private static final String USUAL_WORDS = """
            "valueDate":"20","sendBy":"20","chargeBearer":"SHAR","purpose":"","address":{"street":"","town":"","country":""},\
            "remittance":"","currency":"EUR","currency":"GBP",{"idempotencyKey":"","amount":"00.00","currency":"USD",\
            "debtor":{"name":" Ltd","account":""},"creditor":{"name":" Inc","account":"","agent":""},"reference":"",\
            "correspondent":"","uetr":\"""";

    /** No seal covers it, and it is never sent. */
    private static final PackedInstruction DAMAGED = new PackedInstruction(Payload.EMPTY, Payload.EMPTY);

    /** Packs one commit's instructions. */
    public static final class Packer implements AutoCloseable {
        private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);

        public Payload pack(Uetr uetr, PackedInstruction instruction) {
            byte[] plain = ByteBuffer.allocate(instruction.size())
                    .putShort((short) instruction.document.size())
                    .put(instruction.document.bytes())
                    .put(instruction.original.bytes())
                    .array();
            deflater.reset();
            deflater.setDictionary(dictionary(uetr));
            deflater.setInput(plain);
            deflater.finish();
            byte[] packed = new byte[plain.length * 9 / 8 + 64];
            int length = deflater.deflate(packed);
            Assert.state(deflater.finished(), "zlib has exceeded its own bound");
            return Payload.of(Arrays.copyOf(packed, length));
        }

        @Override
        public void close() {
            deflater.end();
        }
    }

    public boolean isDamaged() {
        return equals(DAMAGED);
    }

    public boolean isSmallEnough() {
        return size() <= MAX_BYTES;
    }

    private int size() {
        return Short.BYTES + document.size() + original.size();
    }

    /** What is to be sent, from the columns {@code uetr}, {@code document} and {@code packed}. */
    public static Payload documentIn(ResultSet row) throws SQLException {
        byte[] plain = row.getBytes("document");
        return plain.length > 0
                ? Payload.of(plain)
                : in(row).map(PackedInstruction::document).orElse(Payload.EMPTY);
    }

    /** What came in, from the columns {@code uetr}, {@code original} and {@code packed}. */
    public static Payload originalIn(ResultSet row) throws SQLException {
        byte[] plain = row.getBytes("original");
        return plain.length > 0
                ? Payload.of(plain)
                : in(row).map(PackedInstruction::original).orElse(Payload.EMPTY);
    }

    /** Empty for a row that is not packed. */
    public static Optional<PackedInstruction> in(ResultSet row) throws SQLException {
        byte[] packed = row.getBytes("packed");
        return packed == null ? Optional.empty() : Optional.of(unpack(RowMappers.uetr(row), packed));
    }

    static PackedInstruction unpack(Uetr uetr, byte[] packed) {
        Inflater inflater = new Inflater();
        try (DataInputStream plain =
                new DataInputStream(new InflaterInputStream(InputStream.nullInputStream(), inflater))) {
            inflater.setInput(packed);
            // zlib takes the dictionary only once it has read the header.
            inflater.inflate(new byte[1]);
            if (!inflater.needsDictionary()) {
                return DAMAGED;
            }
            inflater.setDictionary(dictionary(uetr));
            byte[] document = new byte[plain.readUnsignedShort()];
            plain.readFully(document);
            return new PackedInstruction(Payload.of(document), Payload.of(plain.readNBytes(MAX_BYTES)));
        } catch (DataFormatException | IOException | IllegalArgumentException e) {
            return DAMAGED;
        } finally {
            inflater.end();
        }
    }

    private static byte[] dictionary(Uetr uetr) {
        return (USUAL_WORDS + uetr).getBytes(UTF_8);
    }
}
