-- The owner's row exists from the first start, with no address or password until the owner sets them.
create table users (
    id            uuid primary key,
    email         text,
    display_name  text,
    password_hash text,
    role          text not null,
    -- A person who was removed keeps only a name, for the comments that they wrote.
    removed_at    timestamptz,
    created_at    timestamptz not null default now(),
    updated_at    timestamptz not null default now()
);
create unique index users_email on users (lower(email));
create unique index users_one_owner on users (role) where role = 'owner';
insert into users (id, role) values (gen_random_uuid(), 'owner');

-- Every token below is 32 random bytes, stored as its SHA-256.
create table sessions (
    id           uuid primary key,
    user_id      uuid not null references users on delete cascade,
    token_hash   text not null unique,
    user_agent   text,
    created_at   timestamptz not null default now(),
    last_used_at timestamptz,
    expires_at   timestamptz not null
);

-- A link is deleted when it is used.
create table sign_in_links (
    token_hash   text primary key,
    user_id      uuid not null references users on delete cascade,
    landing_path text not null,
    expires_at   timestamptz not null
);

-- A hidden token is the one that the server keeps in its home for the local command line.
create table api_tokens (
    id           uuid primary key,
    user_id      uuid not null references users on delete cascade,
    name         text not null,
    prefix       text not null,
    token_hash   text not null unique,
    may_approve  boolean not null,
    hidden       boolean not null default false,
    created_at   timestamptz not null default now(),
    last_used_at timestamptz,
    expires_at   timestamptz
);

-- The address is hashed because people type their password into that field by mistake.
create table failed_logins (
    email_hash text not null,
    failed_at  timestamptz not null
);
create index failed_logins_email on failed_logins (email_hash);
