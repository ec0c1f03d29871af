-- One row: the owner's switches for all agents.
create table agent_controls (
    id                boolean primary key default true check (id),
    halted_at         timestamptz,
    max_parallel_runs integer not null default 20
);
insert into agent_controls default values;

-- No run calls this provider before `resets_at`.
create table agent_rate_limits (
    provider  text primary key,
    resets_at timestamptz not null
);
