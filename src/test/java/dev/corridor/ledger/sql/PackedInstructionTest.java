package dev.corridor.ledger.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Uetr;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PackedInstructionTest {
    private static final Uetr UETR = Uetr.parse("eb6305c9-1f7f-49de-aed0-16487c27b42d");
    private static final PackedInstruction USUAL = new PackedInstruction(
            Payload.of("{\"idempotencyKey\":\"k1\",\"uetr\":\"" + UETR + "\",\"amount\":\"100.00\"}"),
            Payload.of("{ \"amount\": 100, \"idempotencyKey\": \"k1\" }"));

    @Test
    void anyBytesComeBackAsTheyWere() {
        Random random = new Random(1);
        try (var packer = new PackedInstruction.Packer()) {
            for (int size : new int[] {0, 1, 300, 8_191}) {
                byte[] bytes = new byte[size];
                byte[] others = new byte[size];
                random.nextBytes(bytes);
                random.nextBytes(others);
                PackedInstruction both = new PackedInstruction(Payload.of(bytes), Payload.of(others));
                assertThat(both.isSmallEnough()).isTrue();
                assertThat(PackedInstruction.unpack(
                                UETR, packer.pack(UETR, both).bytes()))
                        .isEqualTo(both);
            }
        }
    }

    @Test
    void aStoredRowStillOpens() {
        assertThat(PackedInstruction.unpack(
                        UETR,
                        Base64.getDecoder().decode("eD/PAHS5YwjH4r9sQ9IMATkQFh6GkACprVaAiykAxXQUMIJRQQloj0ItANhsJgE=")))
                .isEqualTo(USUAL);
    }

    @Test
    void aDamagedRowNeverGivesOtherBytes() {
        byte[] packed = packed();
        PackedInstruction nothing = new PackedInstruction(Payload.EMPTY, Payload.EMPTY);
        for (int i = 0; i < packed.length; i++) {
            byte[] changed = packed.clone();
            changed[i] ^= 0x10;
            assertThat(PackedInstruction.unpack(UETR, changed)).isIn(nothing, USUAL);
            assertThat(PackedInstruction.unpack(UETR, Arrays.copyOf(packed, i))).isEqualTo(nothing);
        }
        assertThat(PackedInstruction.unpack(Uetr.parse("0b6305c9-1f7f-49de-aed0-16487c27b42d"), packed))
                .isEqualTo(nothing);
    }

    private static byte[] packed() {
        try (var packer = new PackedInstruction.Packer()) {
            return packer.pack(UETR, USUAL).bytes();
        }
    }
}
