-- A comment is about any record, so `entity_id` has no foreign key.
create table comments (
    id                uuid primary key,
    position          bigint generated always as identity,
    entity_kind       text not null,
    entity_id         uuid not null,
    -- Always a thread's first comment.
    parent_comment_id uuid references comments,
    kind              text not null,
    author_kind       text not null,
    author_user_id    uuid references users,
    body              text not null,
    anchored_quote    text,
    -- Whether the quote was found in the record's text, rather than elsewhere on its page.
    quotes_text       boolean not null default false,
    mentions          uuid[] not null default '{}',
    asks_agent        boolean not null default false,
    -- The provider that replies in this thread go to.
    goes_on_with      text,
    edited_at         timestamptz,
    -- The run that wrote it or, for a person's, the last that was asked to address it.
    agent_run_id      uuid references agent_runs,
    resolved_at       timestamptz,
    resolved_by       uuid references users,
    resolved_summary  text,
    created_at        timestamptz not null default clock_timestamp(),
    updated_at        timestamptz not null default now()
);
create index comments_entity on comments (entity_id, position);

-- An agent's work on the next version of a result. `asks` holds the comments as it was given them.
create table rewrites (
    id              uuid primary key,
    position        bigint generated always as identity,
    clean_result_id uuid not null references clean_results,
    purpose         text not null,
    base_version_id uuid not null references clean_result_versions,
    asks            jsonb not null,
    ended           boolean not null default false,
    -- Why it ended with the result unchanged.
    setback         text
);
create index rewrites_result on rewrites (clean_result_id, position desc);
create unique index rewrites_one_open on rewrites (clean_result_id) where not ended;

-- An experiment that was queued from another's result.
create table follow_ups (
    child_id    uuid primary key references experiments,
    position    bigint generated always as identity,
    parent_id   uuid not null references experiments,
    -- What the parent ran.
    base_commit text not null,
    unasked     boolean not null,
    awaited     boolean not null default true
);
create index follow_ups_parent on follow_ups (parent_id, position);
