-- A large ledger gets this index behind the running hub. Each step of a payment adds to its entry, and pages keep room for that.
do $$
begin
    if not exists (select from payments offset 20000) then
        create index payments_by_correspondent on payments (correspondent, position) with (fillfactor = 60);
    end if;
end
$$;

-- The first document and the original, compressed together. The column document then holds only a correction, or the
-- plain copy that a hub with audit.key keeps, and an event that sent the first document has no payload of its own.
alter table instructions add packed bytea;
alter table events alter payload drop not null;

-- No query chooses by these, and sorting their samples is most of what ANALYZE does.
alter table instructions alter meaning set statistics 0, alter document set statistics 0, alter original set statistics 0,
    alter packed set statistics 0, alter headers set statistics 0, alter origin set statistics 0;
alter table payments alter key set statistics 0, alter progress set statistics 0, alter seal set statistics 0;
alter table events alter detail set statistics 0, alter payload set statistics 0, alter link set statistics 0;
alter table outbox alter body set statistics 0;

-- A row is added before its file is begun, so that a file which a crash has left unfinished can be removed.
create table archives (
    file     text primary key,
    begun_at timestamptz not null,
    payments integer               -- null until they have left the ledger
);

-- What stays of an archived payment, beside its key and meaning in instructions.
create table archived_payments (
    uetr          uuid primary key,
    file          text not null,
    state         text not null,
    correspondent text not null,
    amount        numeric not null,
    currency      text not null,
    events        integer not null,
    link          bigint not null, -- of its last event
    seal          bytea,
    reference     bigint           -- a hash, so that a report with only an EndToEndId is not taken for another payment's
);
create index archived_payments_by_reference on archived_payments (reference) where reference is not null;

-- A booking counts as news of its payment, which is then not archived before the statement has been judged.
alter table statement_bookings add booked_at timestamptz not null default now();

-- A trail leaves only with its payment.
create function refuse_unless_archived() returns trigger language plpgsql as $$
begin
    if exists (select from (select distinct uetr from gone) g where not exists (select from archived_payments where uetr = g.uetr)) then
        raise exception 'events is append-only';
    end if;
    return null;
end
$$;

drop trigger events_are_append_only on events;
create trigger events_are_append_only before update or truncate on events
    for each statement execute function refuse_rewriting();
create trigger events_leave_only_for_an_archive after delete on events referencing old table as gone
    for each statement execute function refuse_unless_archived();

-- It holds what was sent, so it is part of the trail.
create function refuse_repacking() returns trigger language plpgsql as $$
begin
    if not exists (select from archived_payments where uetr = old.uetr) then
        raise exception 'instructions.packed is append-only';
    end if;
    return new;
end
$$;
create trigger packed_leaves_only_for_an_archive before update of uetr, packed on instructions
    for each row execute function refuse_repacking();
