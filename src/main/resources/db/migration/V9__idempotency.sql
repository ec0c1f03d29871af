-- One row for each write that succeeded with an Idempotency-Key, stored in that write's own transaction.
create table idempotency_keys (
    credential_id uuid not null,
    key           text not null,
    request_hash  text not null,
    -- Null if the reply held a secret.
    reply         bytea,
    created_at    timestamptz not null default now(),
    primary key (credential_id, key)
);
create index idempotency_keys_age on idempotency_keys (created_at);
