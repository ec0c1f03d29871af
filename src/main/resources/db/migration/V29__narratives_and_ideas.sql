create table project_narratives (
    id                  uuid primary key,
    project_id          uuid not null references projects,
    title               text not null,
    body_md             text not null,
    status              text not null,
    -- Grows with every change of the title or body.
    revision            integer not null default 1,
    generated_from_kind text,
    generated_from_id   uuid,
    published_at        timestamptz,
    created_at          timestamptz not null default clock_timestamp(),
    updated_at          timestamptz not null default clock_timestamp()
);
create index project_narratives_project on project_narratives (project_id, updated_at desc);
create unique index project_narratives_published on project_narratives (project_id) where status = 'published';

create table literature_reviews (
    id           uuid primary key,
    project_id   uuid not null references projects,
    -- The papers that it is written from.
    reading      jsonb,
    narrative_id uuid references project_narratives,
    note         text,
    created_at   timestamptz not null default clock_timestamp(),
    completed_at timestamptz
);
create unique index literature_reviews_alone on literature_reviews (project_id) where completed_at is null;

create table idea_sessions (
    id            uuid primary key,
    title         text not null,
    source_kind   text not null,
    source_id     uuid not null,
    project_id    uuid references projects,
    notes_md      text,
    prompt_deck   jsonb not null,
    -- Set while an agent is asked for cards. It names the agent's run.
    suggestion_id uuid,
    -- What came of asking last.
    outcome       text,
    created_by    uuid references users,
    archived_at   timestamptz,
    created_at    timestamptz not null default clock_timestamp(),
    updated_at    timestamptz not null default clock_timestamp()
);
create index idea_sessions_source on idea_sessions (source_id);

create table idea_cards (
    id             uuid primary key,
    session_id     uuid not null references idea_sessions,
    title          text not null,
    body_md        text not null,
    -- The question of the deck that it answers.
    prompt         text,
    author_kind    text not null,
    state          text not null,
    promotion_kind text,
    promoted_id    uuid,
    created_at     timestamptz not null default clock_timestamp(),
    updated_at     timestamptz not null default clock_timestamp(),
    check ((state = 'promoted') = (promoted_id is not null))
);
create index idea_cards_session on idea_cards (session_id, created_at);

alter table todos
    add column intent_mode     text,
    add column due             date,
    add column converted_to_id uuid references experiments;
