create table lit_items (
    id                  uuid primary key,
    type                text not null,
    title               text not null,
    authors             text[] not null,
    abstract_text       text,
    venue               text,
    url                 text,
    pdf_url             text,
    -- Without its version.
    arxiv_id            text unique,
    doi                 text unique,
    released_on         date,
    year                integer,
    tags                text[] not null,
    -- The entry that it was imported from, so that an export loses nothing.
    bibtex              jsonb,
    cite_key            text unique,
    -- Suggested by a source, kept by the owner, or dismissed.
    shelf               text not null,
    found_by            text,
    topic               text not null default 'other',
    read_state          text not null default 'unread',
    priority            text not null default 'normal',
    queue_position      integer,
    notes_md            text,
    summary_md          text,
    relevance_reason_md text,
    threat_reason_md    text,
    -- Whether those three came from the owner, so that no ranking replaces them.
    reasons_given       boolean not null default false,
    score               integer,
    category            text,
    -- The beliefs and experiments that it bears on.
    bearings            jsonb not null default '[]',
    -- Null if it was ranked by its words alone.
    ranking_run_id      uuid references agent_runs,
    last_ranked_at      timestamptz,
    created_at          timestamptz not null default clock_timestamp(),
    updated_at          timestamptz not null default clock_timestamp()
);
create index lit_items_title on lit_items (lower(title));
create index lit_items_shelf on lit_items (shelf, created_at);

-- Everything that an item is known by, the ids of items that were merged into it included.
create table lit_keys (
    key     text primary key,
    item_id uuid not null references lit_items on delete cascade
);
create index lit_keys_item on lit_keys (item_id);

create table lit_settings (
    only_row      boolean primary key default true check (only_row),
    -- Whether the ids and titles that agents cite are sent out to be looked up.
    check_cited   boolean not null default false,
    private_hosts text[] not null default '{}'
);
insert into lit_settings default values;

-- Where the owner reaches a catalog, if not at its own address.
create table lit_catalog_addresses (
    catalog text primary key,
    address text not null
);

create table lit_sources (
    id         uuid primary key,
    kind       text not null,
    query      text not null,
    most_items integer not null,
    enabled    boolean not null,
    -- When the last reading that succeeded began. The next one goes back to there.
    read_until timestamptz,
    created_at timestamptz not null default clock_timestamp(),
    unique (kind, query)
);

create table lit_readings (
    run_id    uuid not null references scheduled_runs,
    source_id uuid not null references lit_sources on delete cascade,
    status    text not null,
    found     integer not null default 0,
    added     integer not null default 0,
    note      text,
    ended_at  timestamptz,
    primary key (run_id, source_id)
);
create index lit_readings_source on lit_readings (source_id, ended_at);

-- What an agent was asked to rank in a run: its answer names these by their place.
create table lit_rankings (
    run_id    uuid primary key references scheduled_runs,
    item_ids  uuid[] not null,
    interests jsonb not null
);

create table cited_papers (
    key        text primary key,
    status     text not null,
    title      text,
    url        text,
    note       text,
    -- Whether it waits to be looked up, for the first time or again.
    due        boolean not null default true,
    checked_at timestamptz
);

-- The papers that an agent's answer cites.
create table agent_citations (
    agent_run_id uuid primary key references agent_runs,
    mentions     jsonb not null
);
