-- What a person is told. The record that it is about decides whether a guest may still see it.
create table notifications (
    id            uuid primary key,
    user_id       uuid not null references users on delete cascade,
    actor_user_id uuid references users on delete set null,
    kind          text not null,
    title         text not null,
    body          text,
    href          text not null,
    entity_kind   text,
    entity_id     uuid,
    comment_id    uuid,
    agent_run_id  uuid,
    once_key      text,
    created_at    timestamptz not null,
    read_at       timestamptz,
    -- What it asked for has left the inbox. The same key may then be used again.
    settled_at    timestamptz
);
create unique index notifications_once on notifications (user_id, once_key) where settled_at is null;
create index notifications_newest on notifications (user_id, created_at desc);
create index notifications_unread on notifications (user_id) where read_at is null;
create index notifications_comment on notifications (comment_id);
create index notifications_unsettled on notifications (kind) where settled_at is null;

-- Everything is sent unless a row here says otherwise.
create table notification_mutes (
    user_id uuid not null references users on delete cascade,
    channel text not null,
    topic   text not null,
    primary key (user_id, channel, topic)
);

-- A browser that takes Web Push. Its endpoint and keys are sealed under the installation's key.
create table push_devices (
    id            uuid primary key,
    user_id       uuid not null references users on delete cascade,
    -- The session or API token that registered it, and that it ends with.
    credential_id uuid not null,
    name          text not null,
    endpoint_hash text not null unique,
    sealed        bytea not null,
    created_at    timestamptz not null
);

-- One row for each notification and place that it goes to, or for a letter to an address with no account.
-- The target is the user, the device or, for a letter, its invitation. A letter is sealed, as it may hold a link that signs in.
create table outbox (
    id              uuid primary key,
    notification_id uuid references notifications on delete cascade,
    sealed_letter   bytea,
    channel         text not null,
    target          uuid not null,
    recipient       text not null,
    state           text not null,
    attempts        integer not null default 0,
    error           text,
    created_at      timestamptz not null,
    tried_at        timestamptz
);
create index outbox_target on outbox (channel, target, state, tried_at);
create index outbox_notification on outbox (notification_id);
create index outbox_newest on outbox (created_at desc);

-- At most one row. The password and the webhook's address are among the secrets.
create table mail_server (
    only_row     boolean primary key default true check (only_row),
    host         text not null,
    port         integer not null,
    security     text not null,
    username     text,
    from_address text not null
);
