package dev.corridor;

import dev.corridor.format.Json;
import dev.corridor.payment.Bic;
import dev.corridor.payment.Payload;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The worked example's payment, to vary. */
public final class Samples {
    public static final Bic MERIDIAN = new Bic("MRDNGB2L");

    private Samples() {}

    /** With a key and a UETR of its own. */
    public static ObjectNode payment() {
        return payment("key-" + UUID.randomUUID()).put("uetr", UUID.randomUUID().toString());
    }

    public static ObjectNode payment(String key) {
        return ((ObjectNode) Json.read(Payload.of("""
                {"amount": "120000.00", "currency": "USD",
                 "debtor": {"name": "Halden Freight Ltd", "account": "GB33BUKB20201555555555"},
                 "creditor": {"name": "Lakeshore Steel Inc", "account": "4400123987", "agent": "NRTHUS33"},
                 "reference": "INV-2291"}"""))).put("idempotencyKey", key);
    }

    public static String uetr(JsonNode payment) {
        return payment.path("uetr").asString();
    }
}
