create table schedule_settings (
    only_row      boolean primary key default true check (only_row),
    -- Null for the server's own.
    time_zone     text,
    agent_cap_usd numeric not null default 1,
    -- What was due before this is not caught up.
    created_at    timestamptz not null default now()
);
insert into schedule_settings default values;

create table paused_schedules (
    kind text primary key
);

-- The time that the owner has chosen for a job, in place of its own.
create table schedule_times (
    kind        text primary key,
    -- 1 for Monday. Null for every day.
    day_of_week integer,
    time_of_day time not null,
    -- What was due before this is not caught up.
    chosen_at   timestamptz not null
);

create table scheduled_runs (
    id           uuid primary key,
    kind         text not null,
    -- The owner's day on which it was due, or for which it was started by hand.
    day          date not null,
    by_hand      boolean not null,
    status       text not null,
    note         text,
    href         text,
    created_at   timestamptz not null default clock_timestamp(),
    completed_at timestamptz
);
create index scheduled_runs_history on scheduled_runs (kind, created_at);
create unique index scheduled_runs_once on scheduled_runs (kind, day) where not by_hand;
create unique index scheduled_runs_alone on scheduled_runs (kind) where completed_at is null;

create table daily_log_entries (
    id             uuid primary key,
    day            date not null,
    kind           text not null,
    body_md        text not null,
    entity_kind    text,
    entity_id      uuid,
    author_kind    text not null,
    author_user_id uuid references users,
    archived_at    timestamptz,
    created_at     timestamptz not null default clock_timestamp(),
    updated_at     timestamptz not null default clock_timestamp()
);
create index daily_log_entries_day on daily_log_entries (day, created_at);
create index daily_log_entries_entity on daily_log_entries (entity_id);

create table daily_snapshots (
    day        date primary key,
    status     text not null,
    -- New with each question or draft that is asked for. It names the agent's run.
    request_id uuid not null,
    question   text,
    answer     text,
    draft_md   text,
    note       text,
    entry_id   uuid unique references daily_log_entries,
    -- The results in the day's log when it was saved.
    result_ids uuid[] not null default '{}'
);

create table weekly_digests (
    id           uuid primary key,
    week_start   date not null unique,
    body_md      text not null,
    -- Grows with every change of the body.
    revision     integer not null default 1,
    -- What the draft was made from, and the results among it.
    facts_md     text not null,
    result_ids   uuid[] not null,
    -- The scheduled run that gathered them.
    drafted_in   uuid not null references scheduled_runs,
    agent_run_id uuid references agent_runs,
    note         text,
    edited_at    timestamptz,
    sent_at      timestamptz,
    created_at   timestamptz not null default now(),
    updated_at   timestamptz not null default now()
);
