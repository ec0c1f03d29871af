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
