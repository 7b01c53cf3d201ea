package dev.corridor.ledger;

import dev.corridor.payment.IdempotencyKey;
import dev.corridor.payment.Instruction;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Uetr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The stored keys and UETRs that some instructions would meet. */
final class KnownInstructions {
    private final Map<IdempotencyKey, Payload> meanings = new HashMap<>();
    private final Set<Uetr> uetrs = new HashSet<>();

    void read(JdbcClient jdbc, List<Instruction> instructions) {
        if (instructions.isEmpty()) {
            return;
        }
        jdbc.sql("""
                        select uetr, key, meaning from instructions where key = any(?)
                        union all
                        select uetr, key, meaning from instructions where uetr = any(?)""")
                .param(instructions.stream().map(it -> it.key().value()).toArray(String[]::new))
                .param(instructions.stream().map(it -> it.uetr().value()).toArray(UUID[]::new))
                .query(row -> {
                    meanings.put(new IdempotencyKey(row.getString("key")), Payload.of(row.getBytes("meaning")));
                    uetrs.add(Stored.uetr(row));
                });
    }

    /** A new instruction is known from here on. */
    Admission meet(Instruction instruction, Payload meaning) {
        Payload known = meanings.get(instruction.key());
        if (known != null) {
            return known.equals(meaning) ? Admission.DUPLICATE : Admission.KEY_TAKEN;
        }
        if (!uetrs.add(instruction.uetr())) {
            return Admission.UETR_TAKEN;
        }
        meanings.put(instruction.key(), meaning);
        return Admission.NEW;
    }
}
