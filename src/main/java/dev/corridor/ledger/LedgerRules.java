package dev.corridor.ledger;

import dev.corridor.ledger.seal.AuditKeys;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.payment.lifecycle.Routing;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.model.Terms;
import dev.corridor.payment.policy.Correspondents;
import dev.corridor.payment.policy.HoldPolicy;
import dev.corridor.payment.policy.Policy;
import java.util.Currency;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * What the configuration gives {@link Lifecycle} to decide by.
 *
 * @param isPortable whether a payment's document lets it move to a bank by itself
 * @param tracing whether to keep senders' {@code traceparent}
 */
public record LedgerRules(
        Correspondents correspondents,
        Supplier<HoldPolicy> holds,
        BiPredicate<Payload, String> isPortable,
        AuditKeys auditKeys,
        boolean tracing) {

    /** The payment's document is read only if it is about to move. */
    public Routing routingOf(Terms terms, JdbcClient jdbc) {
        Currency currency = terms.money().currency();
        return new Routing() {
            @Override
            public Policy policyOf(String correspondent) {
                return correspondents.policyOf(correspondent);
            }

            @Override
            public boolean mayFallBackTo(String correspondent) {
                return correspondents.takes(correspondent, currency)
                        && jdbc.sql("""
select uetr, document, packed from instructions join payments using (uetr) join lanes using (correspondent)
where uetr = ? and paused_by is null""")
                                .param(terms.uetr().value())
                                .query((row, n) -> isPortable.test(PackedInstruction.documentIn(row), correspondent))
                                .optional()
                                .orElse(false);
            }

            @Override
            public List<String> alternativesTo(String correspondent) {
                return correspondents.alternativesTo(correspondent, currency);
            }
        };
    }
}
