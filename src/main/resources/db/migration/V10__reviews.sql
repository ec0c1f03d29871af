-- One round of review. What the reviewers are shown is kept, so that a seat can be asked again after a pause.
create table reviews (
    id            uuid primary key,
    position      bigint generated always as identity,
    experiment_id uuid not null references experiments,
    subject       text not null,
    round         integer not null,
    author_run_id uuid not null references agent_runs,
    brief         jsonb not null,
    outcome       text,
    -- The work that it judged was given up or replaced, so no later round follows on from it.
    closed        boolean not null default false,
    created_at    timestamptz not null default now()
);
create index reviews_experiment on reviews (experiment_id, position);
create unique index reviews_one_open on reviews (experiment_id) where outcome is null;

-- The opinion is the answer of the seat's run. `attempt` is the experiment's, when the seat was last asked.
create table review_seats (
    id           uuid primary key,
    position     bigint generated always as identity,
    review_id    uuid not null references reviews,
    -- Null for a role of the project's own, which its run names.
    lens         text,
    reconciler   boolean not null,
    agent_run_id uuid not null references agent_runs,
    attempt      integer not null
);
create index review_seats_review on review_seats (review_id, position);
