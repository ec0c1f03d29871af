-- Images that write-ups may show. The bytes are in the store, under the same hash.
create table figure_images (
    sha256     text primary key,
    name       text not null,
    format     text not null,
    created_at timestamptz not null default now()
);

-- A row is there while the result is retracted; the trail has the history.
create table retractions (
    id              uuid primary key,
    clean_result_id uuid not null unique references clean_results,
    reason          text not null,
    retracted_by    uuid references users,
    created_at      timestamptz not null default now()
);

-- A record that cited a result when it was retracted. The row goes when the owner has seen that.
create table retraction_notices (
    retraction_id uuid not null references retractions on delete cascade,
    entity_id     uuid not null,
    primary key (retraction_id, entity_id)
);
