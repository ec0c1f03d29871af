-- A row for each program that the owner has enabled. Its key is in `secrets`.
create table agent_providers (
    provider   text primary key,
    program    text not null,
    version    text not null,
    base_url   text,
    model      text,
    -- When the owner last made it the default.
    chosen_at  timestamptz,
    created_at timestamptz not null default clock_timestamp(),
    updated_at timestamptz not null default now()
);

create table agent_runs (
    id            uuid primary key,
    request_key   text not null unique,
    role          text not null,
    -- One of the project's own roles, which extends `role`.
    role_name     text,
    kind          text not null,
    provider      text not null,
    status        text not null,
    scope_kind    text not null,
    scope_id      uuid not null,
    -- Somebody asked for it: it is no stage of an experiment.
    aside         boolean not null,
    -- Null, like `start_commit`, for a run that has its material and nothing else.
    project_id    uuid references projects,
    request       text not null,
    material      jsonb not null,
    start_commit  text,
    branch_name   text,
    setup_command text,
    read_only_folders text[] not null,
    allowed_hosts text[] not null,
    answer        jsonb,
    head_commit   text,
    cost_usd      numeric,
    -- Where the gateway sends its model calls, and what they have used. The first three are set as the program starts.
    base_url      text,
    token_limit   bigint,
    usd_limit     numeric,
    -- What is left of the allowance of the guest who asked.
    usd_allowance numeric,
    input_tokens  bigint not null default 0,
    cached_input_tokens bigint not null default 0,
    cache_write_tokens bigint not null default 0,
    output_tokens bigint not null default 0,
    last_error    text,
    -- What `last_error` says, in parts.
    failure          jsonb,
    -- Why a queued run is not running.
    waiting          jsonb,
    not_before       timestamptz,
    -- Each resume starts the program anew. The next five columns, like `output_offset`, are about its latest start.
    resumes          integer not null default 0,
    resumed_after    jsonb,
    -- Why the program is being stopped. The run may yet go on.
    setback          jsonb,
    -- What was wrong with the last model call, if the program may get over it alone.
    api_trouble      jsonb,
    open_tool_calls  text[] not null default '{}',
    turn_ended       boolean not null default false,
    -- The kinds of the setbacks that count against it.
    past_setbacks    text[] not null default '{}',
    session_id       text,
    -- An agent has had the clone, so there may be work in it.
    clone_used       boolean not null default false,
    -- An earlier run's unfinished work, where the clone starts.
    inherited_commit text,
    approved_by   uuid references users,
    approved_at   timestamptz,
    -- How many bytes of the program's output have become events.
    output_offset bigint not null default 0,
    stop_sent_at  timestamptz,
    -- Its processes are over and its work is taken. A cancelled run ends first and settles later.
    settled       boolean not null default false,
    clone_kept    boolean not null default false,
    started_at    timestamptz,
    completed_at  timestamptz,
    last_event_at timestamptz,
    created_at    timestamptz not null default clock_timestamp(),
    updated_at    timestamptz not null default now()
);
create index agent_runs_scope on agent_runs (scope_id, created_at desc);
create index agent_runs_status on agent_runs (status, created_at);

-- Positions count from 1 and are given out under the run's row lock, so a reader's cursor never skips one.
create table agent_run_events (
    id         uuid primary key,
    run_id     uuid not null references agent_runs on delete cascade,
    position   bigint not null,
    event_type text not null,
    body       text,
    metadata   jsonb,
    created_at timestamptz not null default clock_timestamp(),
    unique (run_id, position)
);
