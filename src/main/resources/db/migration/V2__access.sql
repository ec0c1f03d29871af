-- The owner's row exists from the first start, with no address or password until the owner sets them.
create table users (
    id            uuid primary key,
    email         text,
    display_name  text,
    password_hash text,
    role          text not null,
    created_at    timestamptz not null default now(),
    updated_at    timestamptz not null default now()
);
create unique index users_email on users (lower(email));
