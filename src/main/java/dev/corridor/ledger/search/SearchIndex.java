package dev.corridor.ledger.search;

import static java.util.Objects.requireNonNullElse;

import dev.corridor.ledger.sql.BulkStatement;
import dev.corridor.ledger.sql.PackedInstruction;
import dev.corridor.ledger.sql.ProgressColumn;
import dev.corridor.ledger.sql.RowMappers;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.core.JacksonException;

/** Writes the search index, newest payments first. It decides nothing, and can always be rebuilt from the ledger. */
public final class SearchIndex {
    private record Party(@Nullable String name, @Nullable String account) {}

    private record Document(
            Party debtor, Party creditor, @Nullable String reference) {}

    private record IndexedParty(long id, String name, long account) {
        static IndexedParty of(Party party) {
            String name = SearchTerms.fold(requireNonNullElse(party.name(), ""));
            long account = SearchTerms.ofAccount(requireNonNullElse(party.account(), ""));
            return new IndexedParty(SearchTerms.hash(account + " " + name), name, account);
        }
    }

    private record Row(
            long position,
            Instant receivedAt,
            IndexedParty debtor,
            IndexedParty creditor,
            @Nullable Long reference,
            String amount,
            String currency,
            String correspondent) {}

    /** One writer at a time, or an older reading of a corrected payment could be written last. */
    private static final String LOCK = """
     select pg_advisory_xact_lock('search_queue'::regclass::bigint), set_config('enable_seqscan', 'off', true),
            set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true)""";

    /** Each {@code offset 0} fixes the order of the joins. On stale statistics, the planner would read every payment. */
    private static final String TAKE = """
     with newest as (select id, last - first + 1 as size from search_queue order by id desc limit :most),
     taken as (
         delete from search_queue
         where id = any(array(select id from (select id, sum(size) over (order by id desc) - size as before from newest) counted where before < :most))
         returning first, last)
     select p.position, p.amount, p.currency, p.correspondent, p.progress, p.uetr, i.document, i.packed
     from taken, lateral (select * from payments where position between first and last offset 0) p,
                 lateral (select document, packed from instructions where uetr = p.uetr offset 0) i""";

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;

    public SearchIndex(JdbcClient jdbc, TransactionTemplate transactions) {
        this.jdbc = jdbc;
        this.transactions = transactions;
    }

    /** About how many payments it lacks. */
    public long behind() {
        return jdbc.sql("select coalesce(sum(last - first + 1), 0) from search_queue")
                .query(Long.class)
                .single();
    }

    /** Grows by one for each payment that is admitted, and again when a bank takes it. */
    public long work() {
        return jdbc.sql(
                        "select coalesce(sum(payments * case when state in ('ACCEPTED', 'SETTLED') then 2 else 1 end), 0) from tallies")
                .query(Long.class)
                .single();
    }

    public void indexAbout(int payments) {
        transactions.executeWithoutResult(transaction -> {
            lock();
            Map<Long, Row> rows = new TreeMap<>();
            Map<Party, IndexedParty> parties = new HashMap<>();
            jdbc.sql(TAKE).withFetchSize(200).param("most", payments).query(row -> {
                Document document;
                Instant receivedAt;
                try {
                    document = RowMappers.read(PackedInstruction.documentIn(row).text(), Document.class);
                    receivedAt = ProgressColumn.read(row.getString("progress")).receivedAt();
                } catch (JacksonException damaged) {
                    // Its lane tells the desk. Here it would only keep every other payment out of the index.
                    return;
                }
                rows.put(
                        row.getLong("position"),
                        new Row(
                                row.getLong("position"),
                                receivedAt,
                                parties.computeIfAbsent(document.debtor, IndexedParty::of),
                                parties.computeIfAbsent(document.creditor, IndexedParty::of),
                                document.reference == null ? null : SearchTerms.ofReference(document.reference),
                                row.getString("amount"),
                                row.getString("currency"),
                                row.getString("correspondent")));
            });
            // A correction may have taken a name's last payment away.
            Long[] earlier = jdbc.sql(
                            "select unnest(array[debtor, creditor]) from search_payments where position = any(?)")
                    .param(rows.keySet().toArray(Long[]::new))
                    .query((row, n) -> row.getLong(1))
                    .list()
                    .toArray(Long[]::new);
            write(parties.values(), rows.values());
            removeUnused(earlier);
        });
    }

    /** Until the caller's transaction ends. */
    public void lock() {
        jdbc.sql(LOCK).query(row -> {});
    }

    /** Under {@link #lock}. A name goes with the last payment that has it. */
    public void remove(List<Long> positions) {
        Long[] parties = jdbc.sql(
                        "with gone as (delete from search_payments where position = any(?) returning debtor, creditor) select debtor from gone union select creditor from gone")
                .param(positions.toArray(Long[]::new))
                .query((row, n) -> row.getLong(1))
                .list()
                .toArray(Long[]::new);
        removeUnused(parties);
    }

    private void removeUnused(Long[] parties) {
        jdbc.sql("""
        delete from search_parties p where id = any(?)
          and not exists (select from search_payments where debtor = p.id) and not exists (select from search_payments where creditor = p.id)""").param(parties).update();
    }

    private void write(Collection<IndexedParty> parties, Collection<Row> rows) {
        new BulkStatement<>(parties)
                .column(IndexedParty::id)
                .column(IndexedParty::name)
                .column(it -> SearchTerms.trigrams(it.name))
                .column(IndexedParty::account)
                .run(jdbc, """
      insert into search_parties select id, name, trigrams::integer[], account
      from unnest(?::bigint[], ?, ?, ?::bigint[]) n (id, name, trigrams, account) on conflict do nothing""");
        new BulkStatement<>(rows)
                .column(Row::position)
                .column(Row::receivedAt)
                .column(it -> it.debtor.id)
                .column(it -> it.creditor.id)
                .column(Row::reference)
                .column(Row::amount)
                .column(Row::currency)
                .column(Row::correspondent)
                .run(jdbc, """
      insert into search_payments
      select * from unnest(?::bigint[], ?::timestamptz[], ?::bigint[], ?::bigint[], ?::bigint[], ?::numeric[], ?, ?)
      on conflict (position) do update
      set debtor = excluded.debtor, creditor = excluded.creditor, reference = excluded.reference, correspondent = excluded.correspondent""");
    }
}
