package dev.corridor.ledger;

import static java.util.Objects.requireNonNull;

import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Fact;
import dev.corridor.payment.Order;
import dev.corridor.payment.Uetr;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Carries out and cancels decisions, within one batch. Each item is taken once, however often it is offered. */
final class Desk {
    private static final String CLOSED_MEANWHILE = "the entry has been closed since the decision was proposed";

    private final Batch batch;

    Desk(Batch batch) {
        this.batch = batch;
    }

    /** Returns whether this call took the item. */
    boolean carryOut(Deed deed) {
        int taken = batch.jdbc
                .sql("""
                        update decision_items set taken = true
                        where decision = ? and number = ? and result = 'PENDING' and released_at is not null and not taken""")
                .params(deed.decision().id(), deed.item().number())
                .update();
        if (taken == 0) {
            return false;
        }
        if (deed.what() instanceof Deed.Refuse refusal) {
            resolve(deed, Decision.Result.REFUSED, refusal.reason());
        } else if (!lockIfOpen(deed.letter())) {
            resolve(deed, Decision.Result.REFUSED, CLOSED_MEANWHILE);
        } else if (deed.what() instanceof Deed.OnPayment it) {
            Order order = deed.decision().order(deed.item(), deed.letter().kind(), it.correction());
            batch.apply(requireNonNull(deed.letter().uetr()), new Fact.Ordered(order));
            // A payment may have several of these open, and has no state that owns them.
            if (order.kind() == DeadLetterKind.CONTRADICTED) {
                close(deed.letter());
            }
        } else if (deed.what() instanceof Deed.Admit it) {
            admit(deed, it.submission());
        } else {
            closeMessage(deed, "DISCARDED", null);
            resolve(deed, Decision.Result.APPLIED, null);
        }
        return true;
    }

    /** What has been carried out stays so. Returns whether there was anything left to cancel. */
    boolean cancel(UUID decision, String actor) {
        int cancelled = batch.jdbc.sql("""
                        update decisions set status = 'CANCELLED', cancelled_by = ?, finished_at = now()
                        where id = ? and status in ('AWAITING_APPROVAL', 'RUNNING')""").params(actor, decision).update();
        if (cancelled == 0) {
            return false;
        }
        List<Uetr> asking = batch.jdbc
                .sql("""
                        with stopped as (
                            update decision_items set result = 'REFUSED', reason = ?
                            where decision = ? and result = 'PENDING' returning uetr, taken)
                        select uetr from stopped where taken and uetr is not null""")
                .params("the decision was cancelled by " + actor, decision)
                .query((row, n) -> Stored.uetr(row))
                .list();
        batch.lock(asking);
        asking.forEach(uetr -> batch.apply(uetr, new Fact.Recalled(decision, actor)));
        DeskEvents.add(batch.jdbc, DeskEvents.Type.DECISION_CANCELLED, actor, decision, "");
        return true;
    }

    private void admit(Deed deed, Submission submission) {
        Uetr uetr = submission.instruction().uetr();
        Admission admission = batch.admit(submission);
        if (admission.isConflict()) {
            resolve(deed, Decision.Result.REFUSED, admission.remark());
            return;
        }
        closeMessage(deed, admission == Admission.NEW ? "REPLAYED" : "DUPLICATE", uetr);
        resolve(deed, Decision.Result.APPLIED, admission.remark());
        if (admission == Admission.NEW) {
            Order order = deed.decision().order(deed.item(), deed.letter().kind(), null);
            batch.apply(
                    uetr,
                    new Fact.Readmitted(
                            order,
                            deed.letter().id(),
                            deed.letter().original().body(),
                            deed.item().changes()));
        }
    }

    private boolean lockIfOpen(DeadLetter letter) {
        return batch.jdbc
                .sql("select closed_at is null from dead_letters where id = ? for update")
                .param(letter.id())
                .query(Boolean.class)
                .single();
    }

    private void close(DeadLetter letter) {
        batch.jdbc
                .sql("update dead_letters set status = 'CLOSED', closed_at = now() where id = ?")
                .param(letter.id())
                .update();
    }

    private void closeMessage(Deed deed, String resolution, @Nullable Uetr payment) {
        close(deed.letter());
        batch.changes().consequences().closedMessage(deed.letter(), resolution, payment);
        String detail =
                resolution + " by decision " + deed.decision().id() + (payment == null ? "" : ", as " + payment);
        DeskEvents.add(
                batch.jdbc,
                DeskEvents.Type.MESSAGE_CLOSED,
                deed.decision().proposal().proposedBy(),
                deed.letter().id(),
                detail);
    }

    private void resolve(Deed deed, Decision.Result result, @Nullable String reason) {
        batch.changes()
                .consequences()
                .resolve(new Decisions.Ticket(deed.decision().id(), deed.item().number()), result, reason);
    }
}
