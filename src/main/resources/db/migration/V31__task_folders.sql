-- An experiment that came from a task folder, and the status folder that it was last imported from.
create table imported_tasks (
    experiment_id uuid primary key references experiments,
    status        text not null
);

-- Every version of its files, as they were. The last `position` of a path is the current one.
create table imported_files (
    experiment_id uuid not null references imported_tasks,
    path          text not null,
    sha256        text not null,
    position      bigint generated always as identity,
    bytes         bigint not null,
    -- Null for a file that is in the store.
    content       bytea,
    primary key (experiment_id, path, sha256)
);
