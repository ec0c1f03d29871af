-- What a record may spend in one phase. Its latest budget is the one in force.
create table budgets (
    id         uuid primary key,
    position   bigint generated always as identity,
    scope_kind text not null,
    scope_id   uuid not null,
    phase      text not null,
    warn_usd   numeric,
    max_usd    numeric,
    spent_usd  numeric not null default 0,
    created_at timestamptz not null default now()
);
create index budgets_scope on budgets (scope_id, position desc);

-- Append-only. `source_id` is the agent run or the job.
create table charges (
    position   bigint generated always as identity primary key,
    source     text not null,
    source_id  uuid not null,
    scope_kind text not null,
    scope_id   uuid not null,
    budget_id  uuid references budgets,
    usd        numeric not null,
    created_at timestamptz not null default now()
);
create index charges_scope on charges (scope_id);
create index charges_source on charges (source_id);

-- The owner's prices, in dollars for a million tokens. They go before the built-in ones.
create table model_prices (
    model            text primary key,
    input_usd        numeric not null,
    cached_input_usd numeric not null,
    output_usd       numeric not null
);

-- What a project's policy has approved: the most that each plan may use, and the rule as it then stood.
create table policy_approvals (
    seal_id    uuid primary key references seals,
    project_id uuid not null references projects,
    gpu_hours  numeric not null,
    usd        numeric not null,
    rule       text not null,
    created_at timestamptz not null default now()
);
create index policy_approvals_project on policy_approvals (project_id, created_at);
