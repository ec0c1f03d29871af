-- db-scheduler's table: one row for each piece of work that is due now or later.
create table scheduled_tasks (
    task_name            text not null,
    task_instance        text not null,
    task_data            bytea,
    execution_time       timestamptz not null,
    picked               boolean not null,
    picked_by            text,
    last_success         timestamptz,
    last_failure         timestamptz,
    consecutive_failures integer,
    last_heartbeat       timestamptz,
    version              bigint not null,
    priority             smallint,
    -- Ours: the task was enqueued again while it ran, so it must run once more.
    due_again            boolean not null default false,
    primary key (task_name, task_instance)
);
create index scheduled_tasks_due on scheduled_tasks (execution_time);
create index scheduled_tasks_heartbeat on scheduled_tasks (last_heartbeat);

-- AES-256-GCM under the installation's key: the nonce, then the ciphertext.
create table secrets (
    name       text primary key,
    sealed     bytea not null,
    updated_at timestamptz not null default now()
);
