package dev.corridor.payment;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the bank has said outside its answers to sends, as far as later decisions need it.
 *
 * @param debitIds every debit seen under this UETR
 * @param paidByDebit whether one of them matches the payment
 * @param overtaking a pushed rejection that arrived while its attempt was still under way
 * @param heldAttempt the latest attempt that the bank held and then rejected, or 0
 * @param contradictions those already raised, so that a repeated report raises none again
 */
public record Evidence(
        List<String> debitIds,
        boolean paidByDebit,
        @Nullable Status overtaking,
        int heldAttempt,
        List<String> contradictions) {

    static final Evidence NONE = new Evidence(List.of(), false, null, 0, List.of());

    /** Money left the account under this UETR, whatever the amount: nothing can prove the payment unpaid. */
    public boolean showsDebit() {
        return !debitIds.isEmpty();
    }

    Evidence withDebit(Debit debit, Money owed) {
        return new Evidence(
                plus(debitIds, debit.id()), paidByDebit || debit.pays(owed), overtaking, heldAttempt, contradictions);
    }

    Evidence withOvertaking(@Nullable Status rejection) {
        return new Evidence(debitIds, paidByDebit, rejection, heldAttempt, contradictions);
    }

    Evidence withHeld(int attempt) {
        return new Evidence(debitIds, paidByDebit, overtaking, attempt, contradictions);
    }

    Evidence withContradiction(String subject) {
        return new Evidence(debitIds, paidByDebit, overtaking, heldAttempt, plus(contradictions, subject));
    }

    private static List<String> plus(List<String> list, String item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }
}
