-- Computed once for each run, and never changed. `finding` holds the whole of it, plotted points included.
create table verdicts (
    run_id        uuid not null references runs,
    position      integer not null,
    prediction_id text not null,
    verdict       text not null,
    finding       jsonb not null,
    primary key (run_id, position)
);

create table clean_results (
    id            uuid primary key,
    experiment_id uuid references experiments,
    run_id        uuid references runs,
    agent_run_id  uuid references agent_runs,
    title         text not null,
    claim         text not null,
    body_md       text not null,
    confidence    text,
    -- The three texts with their placeholders, and the bindings and figures that the server made of those.
    composition   jsonb not null,
    status        text not null,
    approved_by   uuid references users,
    approved_at   timestamptz,
    archived_at   timestamptz,
    created_at    timestamptz not null default now(),
    updated_at    timestamptz not null default now()
);
create index clean_results_experiment on clean_results (experiment_id, created_at desc);
create index clean_results_updated on clean_results (updated_at desc);

create table clean_result_artifacts (
    clean_result_id uuid not null references clean_results,
    artifact_id     uuid not null references artifacts,
    primary key (clean_result_id, artifact_id)
);

create table clean_result_versions (
    id              uuid primary key,
    position        bigint generated always as identity,
    clean_result_id uuid not null references clean_results,
    title           text not null,
    claim           text not null,
    body_md         text not null,
    confidence      text,
    composition     jsonb not null,
    author_kind     text not null,
    edited_by       uuid references users,
    -- The run that wrote this text, or the text that it was edited from.
    agent_run_id    uuid references agent_runs,
    created_at      timestamptz not null default now()
);
create index clean_result_versions_result on clean_result_versions (clean_result_id, position desc);

-- A waiver holds in every version that has this number in this sentence.
create table number_waivers (
    clean_result_id uuid not null references clean_results,
    number_id       text not null,
    number          text not null,
    sentence        text not null,
    reason          text not null,
    waived_by       uuid references users,
    created_at      timestamptz not null default now(),
    primary key (clean_result_id, number_id)
);
