package dev.corridor.console;

import dev.corridor.ledger.DeadLetter;
import dev.corridor.payment.Payment;
import java.util.List;
import tools.jackson.databind.JsonNode;

public record PaymentSheet(
        Payment payment, JsonNode document, Timeline timeline, Drawing drawing, List<DeadLetter> letters) {}
