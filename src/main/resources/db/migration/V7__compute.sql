create table backends (
    name              text primary key,
    kind              text not null,
    config            jsonb not null,
    -- Null means one job for each processor.
    max_parallel_jobs integer,
    -- Kept for the jobs that ran on it.
    retired           boolean not null default false
);
insert into backends (name, kind, config) values ('local', 'local', '{"kind": "local", "gpus": []}');

-- One row for each try of a job, stored with its deadline before anything is started.
create table jobs (
    id                uuid primary key,
    position          bigint generated always as identity,
    -- An experiment and its run, or a task and the agent run whose commit is checked.
    scope_id          uuid not null,
    run_id            uuid not null,
    kind              text not null,
    name              text not null,
    matrix_index      integer,
    round             integer not null,
    -- How often it has been queued again in this round.
    preemptions       integer not null default 0,
    backend           text not null references backends,
    -- JSON, as text because jsonb would reorder the matrix variables.
    launch            text not null,
    state             text not null,
    -- The back end's GPUs that it has been given.
    gpus              text[] not null default '{}',
    -- What the owner has added to its deadline.
    extra_seconds     bigint not null default 0,
    extra_seconds_told bigint not null default 0,
    -- Why it waits, or why it cannot be seen.
    notice            text,
    notice_since      timestamptz,
    unreachable_since timestamptz,
    -- The back end has been asked to start it, or was about to be.
    handed_over       boolean not null default false,
    -- Of the token with which it may report, until it ends.
    token_sha256      text unique,
    ask_again_at      timestamptz,
    stop_requested_at timestamptz,
    started_at        timestamptz,
    ended_at          timestamptz,
    last_heartbeat_at timestamptz,
    last_output_at    timestamptz,
    log_bytes         bigint not null default 0,
    progress_pct      double precision,
    progress_message  text,
    -- What its progress file last said, so that an old line does not overwrite a newer report.
    progress_read     text,
    remaining_minutes integer,
    remaining_told_at timestamptz,
    -- How many of its reports are on the timeline.
    reports_noted     integer not null default 0,
    deadline_warned   boolean not null default false,
    exit_code         integer,
    failure           jsonb,
    ran_on            jsonb,
    log_sha256        text,
    metrics_sha256    text,
    created_at        timestamptz not null default now()
);
create unique index jobs_once_a_round on jobs (run_id, kind, name, coalesce(matrix_index, -1), round, preemptions);
create index jobs_scope on jobs (scope_id, position);
create index jobs_unfinished on jobs (backend, position) where ended_at is null;

create table artifacts (
    id            uuid primary key,
    experiment_id uuid not null references experiments,
    run_id        uuid not null references runs,
    job_id        uuid not null references jobs,
    path          text not null,
    sha256        text not null,
    bytes         bigint not null,
    status        text not null,
    problem       text,
    created_at    timestamptz not null default now(),
    unique (job_id, path)
);
create index artifacts_run on artifacts (run_id);
create index artifacts_experiment on artifacts (experiment_id);
