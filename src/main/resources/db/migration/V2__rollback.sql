-- How many commits each of the hub's writing threads has made. The hub and Kafka both remember these counts, so a
-- ledger that has gone back in time shows by having fewer.
-- The count is in the key, so that a writer's one row is found at once among the versions that an open transaction keeps.
create table ledger_writers (
    id      uuid   not null,
    commits bigint not null,
    primary key (id, commits)
);

-- One row. Each restore begins a higher epoch, and counts from an earlier epoch mean nothing.
create table ledger_epoch (
    epoch           bigint primary key,
    forgotten_since timestamptz -- when the time began that the last restore had forgotten
);
insert into ledger_epoch
select (select least(count(*), 1) from restore_pending),
       coalesce(min(gap_since), case when exists (select from restore_pending) then coalesce(max(marked_at), 'epoch') end)
from kafka_marks;

-- The unfinished payments that a restore has yet to count as possibly sent.
create table restore_suspects (uetr uuid primary key);
alter table restore_pending add listed boolean not null default false;

-- Takes the place of kafka_marks, which the first release's nodes go on writing during a rolling upgrade.
create table kafka_positions (
    reader    text        not null default '',    -- the group of a user's own route; empty for the hub's
    topic     text        not null,
    partition integer     not null,
    mark      bigint      not null,
    marked_at timestamptz not null default now(),
    epoch     bigint      not null default 0,     -- in which the mark was set
    tagged    boolean     not null default false, -- whether its group's offsets carry the ledger's position
    gap_end   bigint,                             -- where the partition ended at the last restore
    gap_epoch bigint,                             -- in which gap_end was set
    primary key (reader, topic, partition)
);
insert into kafka_positions (topic, partition, mark, marked_at, gap_end)
select topic, partition, mark, marked_at, gap_end from kafka_marks;

-- Kafka's id for each topic that is read. One that is deleted and created again has another.
create table intake_topics (
    reader text not null,
    topic  text not null,
    id     text not null,
    primary key (reader, topic)
);

-- How many messages each queue's broker had expired or given up on, when the hub last looked.
create table intake_queues (
    queue   text primary key,
    dropped bigint not null
);
