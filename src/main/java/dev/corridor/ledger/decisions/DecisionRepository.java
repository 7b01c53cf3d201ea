package dev.corridor.ledger.decisions;

import dev.corridor.ledger.audit.DeskEvents;
import dev.corridor.ledger.query.Page;
import dev.corridor.ledger.seal.AuditKeys;
import dev.corridor.ledger.seal.Seals;
import dev.corridor.ledger.sql.BulkStatement;
import dev.corridor.ledger.sql.PagedQuery;
import dev.corridor.ledger.sql.RowMappers;
import dev.corridor.payment.model.Payload;
import dev.corridor.payment.operator.Action;
import dev.corridor.payment.operator.Change;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Stores, approves and paces decisions. What an item does to a payment goes through {@link Ledger}. */
public final class DecisionRepository {
    /** Names one item; all that a record on the replay topic holds. */
    public record ReleasedItem(UUID decision, int item) {}

    /** After this, a released item that nobody has taken is released again: its record was lost, or its node died. */
    private static final Duration RELEASE_TIMEOUT = Duration.ofSeconds(15);
    /** While the bank cannot be asked, only this many seconds' worth of items pile up to go at once when it can. */
    private static final int MAX_ASKING_SECONDS = 5;

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;

    private final AuditKeys keys;

    public DecisionRepository(JdbcClient jdbc, TransactionTemplate transactions, AuditKeys keys) {
        this.keys = keys;
        this.jdbc = jdbc;
        this.transactions = transactions;
    }

    public Instant now() {
        return RowMappers.now(jdbc);
    }

    /** Does nothing new where the id is taken. */
    public Decision propose(UUID id, Decision.Proposal proposal, List<Decision.Item> items, Decision.Status status) {
        transactions.executeWithoutResult(transaction -> {
            new Seals(jdbc, keys).requireKeys();
            int added = jdbc.sql("""
                            insert into decisions (id, proposal, status, proposed_at, released_until, finished_at, seal)
                            values (:id, :proposal, :status, now(), now(), case when :status = 'DONE' then now() end, :seal)
                            on conflict (id) do nothing""")
                    .param("id", id)
                    .param("proposal", RowMappers.json(proposal))
                    .param("status", status.name())
                    .param(
                            "seal",
                            bytesOf(keys.seal(
                                    () -> Seals.ofDecision(id, proposal, status == Decision.Status.RUNNING, null))))
                    .update();
            if (added == 0) {
                return;
            }
            new BulkStatement<>(items)
                    .column(it -> id)
                    .column(Decision.Item::number)
                    .column(Decision.Item::deadLetter)
                    .column(Decision.Item::uetr)
                    .column(Decision.Item::stamp)
                    .column(Decision.Item::correspondent)
                    .column(it -> RowMappers.json(it.changes()))
                    .column(Decision.Item::result)
                    .column(it -> it.reason() == null ? null : RowMappers.line(it.reason()))
                    .bytes(it -> keys.seal(() -> Seals.ofItem(id, it)))
                    .run(jdbc, """
                            insert into decision_items (decision, number, dead_letter, uetr, stamp, correspondent, changes, result, reason, seal)
                            select * from unnest(?::uuid[], ?::integer[], ?::uuid[], ?::uuid[], ?::integer[], ?, ?, ?, ?, ?)""");
            String detail = proposal.action() + " of " + items.size() + " with the filter " + proposal.filter() + ": "
                    + proposal.note();
            DeskEvents.add(jdbc, DeskEvents.Type.DECISION_PROPOSED, proposal.proposedBy(), id, detail);
        });
        return find(id).orElseThrow();
    }

    /** Does nothing unless the decision awaits approval. One that was altered gets no seal, so its items are refused. */
    public void approve(Decision decision, String approver) {
        UUID id = decision.id();
        Payload seal = new Seals(jdbc, keys).covers(decision, false)
                ? keys.seal(() -> Seals.ofDecision(id, decision.proposal(), true, approver))
                : null;
        transactions.executeWithoutResult(transaction -> {
            int approved =
                    jdbc.sql("""
                            update decisions set status = 'RUNNING', approved_by = ?, approved_at = now(), released_until = now(), seal = ?
                            where id = ? and status = 'AWAITING_APPROVAL'""").param(approver).param(bytesOf(seal)).param(id).update();
            if (approved == 1) {
                DeskEvents.add(jdbc, DeskEvents.Type.DECISION_APPROVED, approver, id, "");
            }
        });
    }

    /** Does nothing unless the decision awaits approval. Its entries stay open. */
    public void decline(UUID id, String approver, String note) {
        transactions.executeWithoutResult(transaction -> {
            int declined =
                    jdbc.sql("""
      update decisions set status = 'DECLINED', declined_by = ?, decline_note = ?, decline_seen = false, finished_at = now()
      where id = ? and status = 'AWAITING_APPROVAL'""").params(approver, RowMappers.line(note), id).update();
            if (declined == 1) {
                jdbc.sql(
                                "update decision_items set result = 'REFUSED', reason = ? where decision = ? and result = 'PENDING'")
                        .params("the decision was declined by " + approver, id)
                        .update();
                DeskEvents.add(jdbc, DeskEvents.Type.DECISION_DECLINED, approver, id, note);
            }
        });
    }

    /** Its proposer has read why. */
    public void markDeclineSeen(UUID id) {
        jdbc.sql("update decisions set decline_seen = true where id = ? and not decline_seen")
                .param(id)
                .update();
    }

    public List<Decision> unseenDeclines() {
        return jdbc.sql("select * from decisions where not decline_seen order by position")
                .query((row, n) -> decision(row))
                .list();
    }

    /** Who has proposed each decision that awaits approval. */
    public List<String> awaitingProposers() {
        return jdbc.sql("select proposal from decisions where status = 'AWAITING_APPROVAL'")
                .query((row, n) -> RowMappers.read(row.getString(1), Decision.Proposal.class)
                        .proposedBy())
                .list();
    }

    /**
     * Lets out of each running decision as many items as its pace allows, and marks those done that have none left.
     * Replays go to the outbox, for the replay topic; the others are returned.
     */
    public List<ReleasedItem> release() {
        // This is called four times a second, and mostly needs no transaction.
        if (!jdbc.sql("select exists (select from decisions where status = 'RUNNING')")
                .query(Boolean.class)
                .single()) {
            return List.of();
        }
        return transactions.execute(transaction -> {
            List<ReleasedItem> tickets = new ArrayList<>();
            jdbc.sql("""
                            select *, extract(epoch from now() - released_until) as seconds_owed
                            from decisions where status = 'RUNNING' order by position for no key update skip locked""")
                    .query((row, n) -> Map.entry(decision(row), row.getDouble("seconds_owed")))
                    .list()
                    .forEach(running -> tickets.addAll(release(running.getKey(), running.getValue())));
            return tickets;
        });
    }

    private List<ReleasedItem> release(Decision decision, double secondsOwed) {
        UUID id = decision.id();
        int finished = jdbc.sql("""
                        update decisions set status = 'DONE', finished_at = now() where id = :id
                        and not exists (select from decision_items where decision = :id and result = 'PENDING')""").param("id", id).update();
        if (finished == 1 || secondsOwed < 0) {
            return List.of();
        }
        double rate = decision.proposal().ratePerSecond();
        // Time lost to a restart or a stopped route is not made up for: that would be a flood.
        double credit = Math.min(secondsOwed, 0.5);
        List<Integer> numbers = jdbc.sql("""
                        with under_way as (
                            select count(*) filter (where not taken and released_at > now() - :patience::interval) as released,
                                   count(*) filter (where taken) as asking
                            from decision_items where decision = :id and result = 'PENDING' and released_at is not null)
                        update decision_items set released_at = now() where decision = :id and number = any(array(
                            select number from decision_items
                            where decision = :id and result = 'PENDING' and not taken
                              and (released_at is null or released_at <= now() - :patience::interval)
                            order by number
                            limit (select greatest(0, least(:owed, :window - released, :maxAsking - asking)) from under_way)
                            for update skip locked))
                        returning number""")
                .param("id", id)
                .param("patience", RELEASE_TIMEOUT.toString())
                .param("owed", 1 + (int) (credit * rate))
                .param("window", 1 + (int) rate)
                .param("maxAsking", (int) (MAX_ASKING_SECONDS * (1 + rate)))
                .query((row, n) -> row.getInt("number"))
                .list();
        jdbc.sql("update decisions set released_until = now() + make_interval(secs => ?) where id = ?")
                .params(numbers.size() / rate - credit, id)
                .update();
        List<ReleasedItem> tickets = numbers.stream()
                .sorted()
                .map(number -> new ReleasedItem(id, number))
                .toList();
        if (decision.proposal().action() != Action.REPLAY) {
            return tickets;
        }
        new BulkStatement<>(tickets)
                .column(ReleasedItem::decision)
                .column(ReleasedItem::item)
                .column(RowMappers::json)
                .run(jdbc, """
                insert into outbox (channel, at, uetr, dead_letter, body)
                select 'REPLAYS', now(), i.uetr, i.dead_letter, t.body
                from unnest(?::uuid[], ?::integer[], ?) t (decision, number, body) join decision_items i using (decision, number)""");
        return List.of();
    }

    public Optional<Decision> find(UUID id) {
        return jdbc.sql("select * from decisions where id = ?")
                .param(id)
                .query((row, n) -> decision(row))
                .optional();
    }

    public Page<Decision> list(Decision.@Nullable Status status, Page.Request request) {
        return new PagedQuery("select * from decisions", "position")
                .where("status = ?", status)
                .page(jdbc, request, (row, n) -> decision(row));
    }

    public List<Decision.Item> items(UUID decision) {
        return jdbc.sql("select * from decision_items where decision = ? order by number")
                .param(decision)
                .query((row, n) -> item(row))
                .list();
    }

    public List<Decision.Item> items(UUID decision, Decision.@Nullable Result result, int after, int limit) {
        return new PagedQuery("select * from decision_items", "number")
                .where("decision = ?::uuid", decision)
                .where("result = ?", result)
                .where("number > ?::integer", after)
                .list(jdbc, "order by number limit " + limit, (row, n) -> item(row));
    }

    /** A decision that has yet to deal with this entry. */
    public Optional<UUID> pendingFor(UUID deadLetter) {
        return jdbc.sql("select decision from decision_items where dead_letter = ? and result = 'PENDING' limit 1")
                .param(deadLetter)
                .query(UUID.class)
                .optional();
    }

    public boolean hasRefusals(UUID decision) {
        return jdbc.sql("select exists (select from decision_items where decision = ? and result = 'REFUSED')")
                .param(decision)
                .query(Boolean.class)
                .single();
    }

    /** How many of these entries a decision has yet to deal with. */
    public int countPending(List<UUID> deadLetters) {
        return jdbc.sql(
                        "select count(distinct dead_letter) from decision_items where dead_letter = any(?) and result = 'PENDING'")
                .param(deadLetters.toArray(UUID[]::new))
                .query(Integer.class)
                .single();
    }

    /** Those of the numbers that are released and wait to be carried out. */
    public List<Decision.Item> released(UUID decision, Collection<Integer> numbers) {
        return jdbc.sql("""
                        select * from decision_items where decision = ? and number = any(?)
                        and result = 'PENDING' and released_at is not null and not taken order by number""")
                .param(decision)
                .param(numbers.toArray(Integer[]::new))
                .query((row, n) -> item(row))
                .list();
    }

    public Map<Decision.Result, Integer> counts(UUID decision) {
        Map<Decision.Result, Integer> counts = new EnumMap<>(Decision.Result.class);
        Stream.of(Decision.Result.values()).forEach(result -> counts.put(result, 0));
        jdbc.sql("select result, count(*) from decision_items where decision = ? group by result")
                .param(decision)
                .query(row -> {
                    counts.put(Decision.Result.valueOf(row.getString("result")), row.getInt("count"));
                });
        return counts;
    }

    private static Decision decision(ResultSet row) throws SQLException {
        return new Decision(
                row.getObject("id", UUID.class),
                RowMappers.read(row.getString("proposal"), Decision.Proposal.class),
                Decision.Status.valueOf(row.getString("status")),
                RowMappers.instant(row, "proposed_at"),
                row.getString("approved_by"),
                RowMappers.optionalInstant(row, "approved_at"),
                row.getString("cancelled_by"),
                row.getString("declined_by"),
                row.getString("decline_note"),
                RowMappers.optionalInstant(row, "finished_at"));
    }

    private static Decision.Item item(ResultSet row) throws SQLException {
        return new Decision.Item(
                row.getInt("number"),
                row.getObject("dead_letter", UUID.class),
                RowMappers.optionalUetr(row),
                row.getInt("stamp"),
                row.getString("correspondent"),
                List.of(RowMappers.read(row.getString("changes"), Change[].class)),
                Decision.Result.valueOf(row.getString("result")),
                row.getString("reason"));
    }

    private static byte @Nullable [] bytesOf(@Nullable Payload seal) {
        return seal == null ? null : seal.bytes();
    }
}
