package dev.corridor.payment;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Money that a bank has sent back: all of a payment, a part, or what is left after charges. */
public record Return(
        String id,
        BigDecimal amount,
        String currency,
        @Nullable String reason) {}
