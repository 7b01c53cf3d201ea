package dev.corridor.payment.progress;

import dev.corridor.payment.bank.BankReference;
import dev.corridor.payment.bank.BookedAmount;
import dev.corridor.payment.bank.Debit;
import dev.corridor.payment.bank.Return;
import dev.corridor.payment.bank.Status;
import dev.corridor.payment.model.Money;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the bank has said outside its answers to sends, as far as later decisions need it.
 *
 * @param overtaking a pushed rejection that arrived while its attempt was still under way
 * @param heldAttempt the latest attempt that the bank held and then rejected, or 0
 * @param contradictions those already raised, so that a repeated report raises none again
 * @param duplicate whether the bank has refused a copy as a duplicate, and so has said that it holds the payment
 */
public record Evidence(
        Account account,
        @Nullable Status overtaking,
        int heldAttempt,
        List<String> contradictions,
        boolean duplicate,
        @Nullable BankReference reference) {
    public static final Evidence NONE =
            new Evidence(new Account(List.of(), false, false, List.of(), null, null), null, 0, List.of(), false, null);

    /**
     * The money that has moved under this UETR.
     *
     * @param debitIds every debit but fees
     * @param paid whether one of them matches the payment
     * @param debits their amounts; null, like {@code reversals}, where there is none or the first release recorded it
     */
    public record Account(
            List<String> debitIds,
            boolean paid,
            boolean charged,
            List<Return> returns,
            @Nullable List<BookedAmount> debits,
            @Nullable List<Return> reversals) {}

    /** Money left the account under this UETR, whatever the amount: nothing can prove the payment unpaid. */
    public boolean showsDebit() {
        return !account.debitIds().isEmpty() || account.charged();
    }

    int weight() {
        return account.debitIds().size() + (account.charged() ? 1 : 0) + contradictions.size();
    }

    public Evidence withCharge() {
        return with(new Account(
                account.debitIds(), account.paid(), true, account.returns(), account.debits(), account.reversals()));
    }

    public Evidence withDebit(Debit debit, Money owed) {
        List<String> ids = new ArrayList<>(account.debitIds());
        if (!debit.fee() && !debit.isAmong(ids)) {
            // A debit that was first seen without a reference now has one.
            if (!Debit.isUnnamed(debit.id())) {
                ids.stream().filter(Debit::isUnnamed).findFirst().ifPresent(ids::remove);
            }
            ids.add(debit.id());
        }
        return with(new Account(
                List.copyOf(ids),
                account.paid() || debit.pays(owed),
                account.charged() || debit.fee(),
                account.returns(),
                ids.size() > account.debitIds().size()
                        ? plus(account.debits(), new BookedAmount(debit.amount(), debit.currency()))
                        : account.debits(),
                account.reversals()));
    }

    public Evidence withReturn(Return money) {
        return with(new Account(
                account.debitIds(),
                account.paid(),
                account.charged(),
                plus(account.returns(), money),
                account.debits(),
                account.reversals()));
    }

    /** A notification and a statement may tell of the same one. */
    public Evidence withReversal(Return amount, Money paid) {
        return account.reversals() != null && amount.isAmong(account.reversals(), paid)
                ? this
                : with(new Account(
                        account.debitIds(),
                        account.paid(),
                        account.charged(),
                        account.returns(),
                        account.debits(),
                        plus(account.reversals(), amount)));
    }

    public Evidence withOvertaking(@Nullable Status rejection) {
        return new Evidence(account, rejection, heldAttempt, contradictions, duplicate, reference);
    }

    public Evidence withHeld(int attempt) {
        return new Evidence(account, overtaking, attempt, contradictions, duplicate, reference);
    }

    public Evidence withContradiction(String subject) {
        return new Evidence(account, overtaking, heldAttempt, plus(contradictions, subject), duplicate, reference);
    }

    public Evidence withDuplicate(boolean said) {
        return new Evidence(account, overtaking, heldAttempt, contradictions, said, reference);
    }

    public Evidence withReference(BankReference given) {
        return new Evidence(account, overtaking, heldAttempt, contradictions, duplicate, given);
    }

    private Evidence with(Account moved) {
        return new Evidence(moved, overtaking, heldAttempt, contradictions, duplicate, reference);
    }

    private static <T> List<T> plus(@Nullable List<T> list, T item) {
        return Stream.concat(Stream.ofNullable(list).flatMap(List::stream), Stream.of(item))
                .toList();
    }
}
