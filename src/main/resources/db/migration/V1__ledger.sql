-- What was asked for. A row is never deleted, so a key is never forgotten.
create table instructions (
    uetr           uuid primary key,
    key            text  not null unique,
    meaning        bytea not null, -- of the first submission; tells a duplicate from a conflict
    document       bytea not null, -- what is sent; only a correction changes it
    reference      text,
    creditor_agent text,
    original       bytea not null, -- the bytes that came in
    headers        text  not null,
    origin         text  not null
);
create index instructions_by_reference on instructions (left(reference, 100)) where reference is not null;

-- Where each payment stands. Kept apart from its instruction, because every step rewrites this row.
create table payments (
    uetr          uuid primary key,
    position      bigint generated always as identity unique,
    key           text    not null,
    amount        numeric not null,
    currency      text    not null,
    send_by       timestamptz,
    correspondent text    not null,
    state         text    not null,
    step          text,
    due_at        timestamptz,
    deadline      timestamptz,
    progress      text    not null,
    version       integer not null
) with (autovacuum_vacuum_scale_factor = 0.02);
create index payments_by_step on payments (correspondent, step, due_at) where step is not null;
create index payments_by_deadline on payments (deadline) where deadline is not null;
create index payments_by_state on payments (state, position) where state <> 'SETTLED';

-- Running totals, so that no summary reads every payment. Connections write to different slots, and do not queue.
create table tallies (
    correspondent text    not null,
    state         text    not null,
    currency      text    not null,
    slot          integer not null,
    payments      bigint  not null,
    amount        numeric not null,
    primary key (correspondent, state, currency, slot)
) with (fillfactor = 20);

-- How many outcomes each recent minute had, in slots like the tallies.
create table outcome_minutes (
    minute   timestamptz not null,
    state    text        not null,
    slot     integer     not null,
    outcomes bigint      not null,
    primary key (minute, state, slot)
) with (fillfactor = 20);

create table events (
    uetr     uuid        not null,
    sequence integer     not null,
    at       timestamptz not null,
    type     text        not null,
    state    text        not null,
    actor    text        not null,
    detail   text        not null,
    payload  bytea       not null,
    primary key (uetr, sequence)
);
create index events_by_time on events (at);
create index events_by_people on events (at) where type in ('CANCELLED', 'MARKED');

-- The trail of what is about no single payment. The subject is a decision, or a message's dead letter.
create table desk_events (
    subject  uuid        not null,
    sequence bigint generated always as identity,
    at       timestamptz not null,
    type     text        not null,
    actor    text        not null,
    detail   text        not null,
    primary key (subject, sequence)
);
create index desk_events_by_time on desk_events (at);
create index desk_events_by_people on desk_events (at) where type <> 'MESSAGE_REFUSED';

create function refuse_rewriting() returns trigger language plpgsql as $$
begin
    raise exception '% is append-only', tg_table_name;
end
$$;
create trigger events_are_append_only before update or delete or truncate on events
    for each statement execute function refuse_rewriting();
create trigger desk_events_are_append_only before update or delete or truncate on desk_events
    for each statement execute function refuse_rewriting();

-- An entry for a payment finds its message in instructions; any other entry holds its own.
create table dead_letters (
    id              uuid primary key,
    position        bigint generated always as identity unique,
    kind            text        not null,
    subject         text        not null,
    status          text        not null,
    uetr            uuid,
    key             text,
    correspondent   text,
    amount          numeric,
    currency        text,
    creditor_agent  text,
    reason          text        not null,
    error           text        not null,
    attempts        integer     not null,
    first_failed_at timestamptz not null,
    failed_at       timestamptz not null,
    closed_at       timestamptz,
    delivery        bytea unique, -- names one queued message, so that its redelivery opens no second entry
    message         bytea,
    headers         text,
    origin          text
);
create index dead_letters_by_status on dead_letters (status, position);
create index dead_letters_by_kind on dead_letters (kind, position);
create index dead_letters_by_uetr on dead_letters (uetr, kind);
create index dead_letters_by_correspondent on dead_letters (correspondent, position);
create index dead_letters_by_reason on dead_letters (reason, position);
create index dead_letters_by_agent on dead_letters (creditor_agent, position);
create index dead_letters_by_time on dead_letters (failed_at);

create table decisions (
    id             uuid primary key,
    position       bigint generated always as identity unique,
    proposal       text        not null,
    status         text        not null,
    proposed_at    timestamptz not null,
    approved_by    text,
    approved_at    timestamptz,
    cancelled_by   text,
    finished_at    timestamptz,
    released_until timestamptz not null -- the items released so far have used up its pace until then
);
create index decisions_by_status on decisions (status, position);

-- Fixed at the proposal: an entry that matches the filter later is no part of the decision.
create table decision_items (
    decision      uuid    not null,
    number        integer not null,
    dead_letter   uuid    not null,
    uetr          uuid,
    stamp         integer not null,
    correspondent text,
    changes       text    not null,
    released_at   timestamptz,
    taken         boolean not null default false,
    result        text    not null,
    reason        text,
    primary key (decision, number)
);
create index decision_items_pending on decision_items (decision, number) where result = 'PENDING';
create index decision_items_under_way on decision_items (decision) where result = 'PENDING' and released_at is not null;
create index decision_items_pending_by_entry on decision_items (dead_letter) where result = 'PENDING';
create index decision_items_by_uetr on decision_items (uetr);

-- Each alert condition that holds now, and when the desk was last told.
create table alert_conditions (
    name    text primary key,
    since   timestamptz not null,
    told_at timestamptz not null,
    summary text        not null -- as it was told then
);

create table alerts (
    position bigint generated always as identity primary key,
    alert    text not null
);

-- What must leave the hub, written in the same commit as its cause and deleted once delivered.
create table outbox (
    channel     text        not null,
    position    bigint generated always as identity,
    at          timestamptz not null,
    uetr        uuid,
    dead_letter uuid,
    body        text,
    paced_as    text,
    primary key (channel, position)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000);

create table outbox_pauses (
    name  text primary key,
    until timestamptz not null,
    pause interval    not null
);

-- Where reading of a sender's own topic began. Kafka forgets an idle group's offsets; this does not.
create table intake_starts (
    topic        text    not null,
    partition    integer not null,
    first_offset bigint  not null,
    primary key (topic, partition)
);

-- What holds a correspondent's sends, for every node alike.
create table lanes (
    correspondent text primary key,
    paused_by     text,
    paused_at     timestamptz,
    restoring     boolean not null default false,  -- paused by a restore, and not yet resumed
    down_since    timestamptz
);

-- On their way from the node that read them to the node that asked. Each is stored as a report besides.
create table stray_replies (
    correlation_id text primary key,
    reply          bytea       not null,
    at             timestamptz not null
);
create index stray_replies_by_time on stray_replies (at);

-- For a restore. Everything before a mark is in any backup that holds the mark.
create table kafka_marks (
    topic     text        not null,
    partition integer     not null,
    mark      bigint      not null,
    marked_at timestamptz not null default now(),
    gap_since timestamptz, -- marked_at, as the last restore found it
    gap_end   bigint,      -- where the partition ended then
    primary key (topic, partition)
);

-- Has a row from the moment a restore is declared until the ledger and Kafka have been made ready.
create table restore_pending (since timestamptz not null default now());

-- Each payment's last outcome in the time that a restored ledger has forgotten, as the outcomes topic tells it.
create table forgotten_outcomes (
    uetr          uuid    primary key,
    sequence      integer not null,
    state         text    not null,
    reason        text,
    correspondent text    not null
);
