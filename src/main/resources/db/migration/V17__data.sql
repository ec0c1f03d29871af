-- The owner's secrets for jobs. Their values are in `secrets`.
create table named_secrets (
    name       text primary key,
    updated_at timestamptz not null
);

create table project_secrets (
    project_id uuid not null references projects on delete cascade,
    name       text not null references named_secrets on delete cascade,
    primary key (project_id, name)
);

-- The last whole set of each job's checkpoints. A run is one seal and one commit, so all its tries may share them.
create table checkpoints (
    run_id    uuid not null references runs,
    job_label text not null,
    path      text not null,
    sha256    text not null,
    primary key (run_id, job_label, path)
);

-- Inputs that have been downloaded, by a hash of their address and of the version of every file.
create table fetched_inputs (
    version text primary key,
    sha256  text not null
);

-- The bucket that the store uses. The mark names an object in it, by which a copy at another address is known.
create table store_bucket (
    only_row boolean primary key default true check (only_row),
    address  text not null,
    mark     text not null
);

-- Blobs that have been read back from that bucket.
create table bucket_blobs (
    sha256     text primary key,
    bytes      bigint not null,
    object_key text not null
);

-- Outputs that have been read back from a place of the owner's: s3://bucket, or hf://repository@commit.
create table uploads (
    job_id     uuid not null references jobs,
    path       text not null,
    sha256     text not null,
    bytes      bigint not null,
    project_id uuid not null references projects,
    repository text not null,
    path_there text not null,
    created_at timestamptz not null default now(),
    primary key (job_id, path)
);
create index uploads_sha256 on uploads (sha256);

-- Pages on W&B and the Hub that show a job's work.
create table job_links (
    run_id    uuid not null references runs,
    job_label text not null,
    site      text not null,
    url       text not null,
    origin    text not null,
    position  bigint generated always as identity,
    primary key (run_id, origin, url)
);
