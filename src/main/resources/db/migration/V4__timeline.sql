-- Append-only. `position` orders events that share a timestamp.
create table workflow_events (
    id            uuid primary key,
    position      bigint generated always as identity,
    entity_kind   text not null,
    entity_id     uuid not null,
    event_type    text not null,
    from_status   text,
    to_status     text,
    actor_kind    text not null,
    actor_user_id uuid references users,
    note          text,
    metadata      jsonb,
    -- A client wrote it, so it is a claim and not something that Sagan did.
    posted        boolean not null,
    created_at    timestamptz not null default clock_timestamp()
);
create index workflow_events_entity on workflow_events (entity_id, position desc);

create table trail_entries (
    id            uuid primary key,
    entity_kind   text not null,
    entity_id     uuid not null,
    action        text not null,
    why           text not null,
    actor_kind    text not null,
    actor_user_id uuid references users,
    created_at    timestamptz not null default clock_timestamp()
);
create index trail_entries_time on trail_entries (created_at);
