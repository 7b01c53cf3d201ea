-- All null without audit.key.
alter table payments add seal bytea;
alter table events add link bigint; -- covers this event and the link of the one before
alter table dead_letters add seal bytea; -- of its own message, where it has one
alter table decisions add seal bytea;
alter table decision_items add seal bytea;
alter table batches add seal bytea;

-- Ids of the keys that have sealed anything, so that a node which lacks one stops before it calls payments altered.
alter table ledger_epoch add audit_keys integer[] not null default '{}';

-- How far each node's changes are in checkpoints. Another node covers the rest for one that has died.
create table checkpoint_writers (id uuid primary key, written_until timestamptz not null);

-- One row: the same for desk_events.
create table desk_checkpoint (written_until timestamptz not null);
insert into desk_checkpoint values ('epoch');

alter table outbox add traceparent text;
alter table lanes add next_send_at timestamptz; -- for cluster-rate-per-second

create table nodes (
    name           text primary key,
    seen_at        timestamptz not null,
    fingerprint    integer     not null,
    correspondents text[]      not null,
    sources        text[]      not null,
    routing        text        not null, -- what each correspondent takes
    reload_asked   uuid,
    reload_actor   text,
    reload_done    uuid,
    reload_result  text
) with (fillfactor = 20);

create table sessions (
    id         bytea primary key, -- a hash of the cookie
    person     text        not null,
    expires_at timestamptz not null,
    seal       bytea       not null
);

-- Has a row until the last node of the first release has gone. Those nodes keep neither the search index nor
-- doubted_payments, so both are made good then.
create table rolling_upgrade (from_position bigint not null);
insert into rolling_upgrade select coalesce(max(position), 0) + 1 from payments;

-- From then on such a node would pass by holds and seals. It takes this code for an outage, so it acknowledges and
-- sends nothing. It would also make a dead letter of a report about a payment that it cannot read, or refuse its replay.
create function refuse_first_release() returns trigger language plpgsql as $$
begin
    if not exists (select from rolling_upgrade) then
        raise exception 'This ledger has been upgraded, and a node of the first release can no longer use it'
            using errcode = '57P03';
    end if;
    return null;
end
$$;
create trigger first_release_is_refused before insert or update on payments for each statement
    when (current_setting('application_name') = 'corridor') execute function refuse_first_release();
create trigger first_release_is_refused before insert or update on dead_letters for each statement
    when (current_setting('application_name') = 'corridor') execute function refuse_first_release();
create trigger first_release_is_refused before insert or update on decision_items for each statement
    when (current_setting('application_name') = 'corridor') execute function refuse_first_release();
