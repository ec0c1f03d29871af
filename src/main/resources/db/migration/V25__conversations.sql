-- A person's own choice. Without a row, the owner follows everything and a guest the threads that they are in.
create table comment_subscriptions (
    user_id   uuid not null references users,
    entity_id uuid not null,
    following boolean not null,
    primary key (entity_id, user_id)
);

-- An agent's run that answers a comment.
create table comment_answers (
    agent_run_id uuid primary key references agent_runs,
    comment_id   uuid not null references comments,
    -- Whose allowance pays for it.
    guest_id     uuid references users,
    posted       boolean not null default false
);
create index comment_answers_awaited on comment_answers (comment_id) where not posted;
create index comment_answers_guest on comment_answers (guest_id);

create table guest_allowances (
    user_id uuid primary key references users,
    usd     numeric not null
);

-- The owner's Revise. `asks` holds the threads as they were sent, and `base` tells the version that it started from.
create table revisions (
    id           uuid primary key,
    position     bigint generated always as identity,
    entity_kind  text not null,
    entity_id    uuid not null,
    agent_run_id uuid references agent_runs,
    base         text not null,
    -- The text that it started from, if the record keeps no versions of its own.
    base_text    text,
    asks         jsonb not null,
    ended        boolean not null default false,
    -- Why it ended with the record unchanged.
    setback      text
);
create index revisions_entity on revisions (entity_id, position desc);
create unique index revisions_one_open on revisions (entity_id) where not ended;

-- With no record, it is about everything.
create table chats (
    id          uuid primary key,
    title       text,
    mode        text not null,
    entity_kind text,
    entity_id   uuid,
    project_id  uuid references projects,
    archived    boolean not null default false,
    created_at  timestamptz not null default clock_timestamp(),
    updated_at  timestamptz not null default clock_timestamp()
);
create index chats_last_used on chats (archived, updated_at desc);

-- What the owner sent. The reply is the run's answer.
create table chat_messages (
    id           uuid primary key,
    position     bigint generated always as identity,
    chat_id      uuid not null references chats,
    body         text not null,
    agent_run_id uuid not null references agent_runs,
    -- The task that holds the change, for a message in Improve mode.
    todo_id      uuid references todos,
    created_at   timestamptz not null default clock_timestamp()
);
create index chat_messages_chat on chat_messages (chat_id, position);
