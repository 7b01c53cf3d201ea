package dev.corridor.payment;

import java.math.BigDecimal;

/** An entry on the settlement account. Its amount is the bank's word, so it need not be valid {@link Money}. */
public record Debit(String id, Uetr uetr, BigDecimal amount, String currency) {

    boolean pays(Money money) {
        return currency.equals(money.currency().getCurrencyCode()) && amount.compareTo(money.amount()) == 0;
    }

    String describe() {
        return "debit " + Excerpt.of(id, 80) + " of " + currency + " " + amount;
    }
}
