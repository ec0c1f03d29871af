-- What a guest may read. It is about any record, so `entity_id` has no foreign key.
create table memberships (
    id          uuid primary key,
    user_id     uuid not null references users,
    entity_kind text not null,
    entity_id   uuid not null,
    role        text not null,
    created_at  timestamptz not null default clock_timestamp(),
    unique (user_id, entity_kind, entity_id)
);
create index memberships_entity on memberships (entity_id);

-- An invitation is deleted when it is accepted or withdrawn.
create table invitations (
    id          uuid primary key,
    token_hash  text not null unique,
    email       text not null,
    entity_kind text not null,
    entity_id   uuid not null,
    role        text not null,
    created_at  timestamptz not null default clock_timestamp(),
    expires_at  timestamptz not null
);

-- A link's token is its id signed with the installation's key, so the database alone opens nothing.
create table share_links (
    id           uuid primary key,
    subject_kind text not null,
    subject_id   uuid not null,
    created_at   timestamptz not null default now(),
    expires_at   timestamptz not null,
    unique (subject_kind, subject_id)
);

create table published_artifacts (
    id         uuid primary key,
    slug       text not null unique,
    title      text not null,
    summary    text,
    body_md    text not null,
    source     text not null,
    source_id  text,
    metadata   jsonb,
    created_at timestamptz not null default now(),
    updated_at timestamptz not null default now()
);

-- The one OpenID provider, if the owner has set it up. The client's secret is among the secrets.
create table openid_provider (
    only_row  boolean primary key default true check (only_row),
    issuer    text not null,
    client_id text not null
);
