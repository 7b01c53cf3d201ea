package dev.corridor.console;

import dev.corridor.ledger.DeadLetter;
import dev.corridor.ledger.Decision;
import org.jspecify.annotations.Nullable;

/**
 * One item of a decision, with enough to recognize it by.
 *
 * @param creditor name and account, as they stand
 */
public record Row(Decision.Item item, @Nullable DeadLetter letter, String creditor) {
    public String money() {
        return letter == null || letter.payment() == null
                ? ""
                : Say.money(letter.payment().terms().money());
    }
}
