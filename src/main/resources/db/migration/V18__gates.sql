-- What came of a job's `when` in one run. There is no row until the jobs that it waits for have ended.
create table gate_decisions (
    run_id     uuid not null references runs,
    job        text not null,
    state      text not null,
    reason     text not null,
    -- The verdicts that it was judged on, or that the owner was shown.
    findings   jsonb not null,
    decided_by uuid references users,
    updated_at timestamptz not null default now(),
    primary key (run_id, job)
);
create index gate_decisions_asked on gate_decisions (run_id) where state = 'asked';

-- The seals that repeat a run. The seal itself says so too; this finds them from the run.
create table reruns (
    seal_id uuid primary key references seals,
    run_id  uuid not null references runs
);
create index reruns_run on reruns (run_id);
