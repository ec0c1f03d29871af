-- Every machine's name starts with this, which tells ours from anyone else's on a shared account.
create table installation (
    mark text not null
);
insert into installation values ('sagan-' || left(replace(gen_random_uuid()::text, '-', ''), 10));

-- One row for each machine, stored with its deadline before it is asked for. An orphan has no job and no shape.
create table rentals (
    id           uuid primary key,
    position     bigint generated always as identity,
    name         text not null unique,
    backend      text not null references backends,
    account      text not null,
    -- The jobs that it is for, as [{jobId, gpuCount}]. A merged pod has several.
    seats        jsonb not null default '[]',
    scope_id     uuid,
    project_id   uuid references projects,
    shape        jsonb,
    provider_id  text,
    address      text,
    -- What the provider last said, and what Sagan wants.
    state        text not null,
    wanted       text not null,
    detail       text,
    -- Its jobs have been let onto it, so its disk may hold something.
    used         boolean not null default false,
    -- It was once taken away for other work, whatever its state now is.
    preempted    boolean not null default false,
    -- It was given up because it did not come up.
    faulty       boolean not null default false,
    -- It has been given more time, once, because the server could not collect in time.
    reprieved_until timestamptz,
    -- When the provider was first told to stop or delete it, for as long as that has not happened.
    told_to_end_at timestamptz,
    usd_per_hour numeric not null,
    spent_usd    numeric not null default 0,
    billed_until timestamptz not null,
    deadline     timestamptz not null,
    -- The deadline that the machine itself knows.
    deadline_told timestamptz,
    seen_at      timestamptz,
    stopped_at   timestamptz,
    created_at   timestamptz not null,
    ended_at     timestamptz
);
create index rentals_open on rentals (backend) where ended_at is null;
create index rentals_seats on rentals using gin (seats jsonb_path_ops) with (fastupdate = off);
create index rentals_scope on rentals (scope_id);

-- An account that cannot be seen, or that does not do as it is told.
create table backend_alarms (
    backend text not null references backends,
    account text not null,
    message text not null,
    since   timestamptz not null default now(),
    primary key (backend, account)
);

-- The owner's word that an approval's disks may be deleted once their outputs are verified.
create table disk_consents (
    scope_id   uuid not null,
    seal       text not null,
    created_at timestamptz not null default now(),
    primary key (scope_id, seal)
);
