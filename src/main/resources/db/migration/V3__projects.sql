create table projects (
    id                uuid primary key,
    slug              text not null unique,
    title             text not null,
    summary_md        text,
    status            text not null default 'active',
    repository        text,
    base_branch       text,
    setup_command     text,
    check_command     text,
    read_only_folders text[] not null default '{}',
    allowed_hosts     text[] not null default '{}',
    review_depth      text not null,
    -- The policy. A limit that is null does not apply.
    plan_gpu_hours    numeric,
    plan_usd          numeric,
    day_gpu_hours     numeric,
    day_usd           numeric,
    planning_usd      numeric,
    starts_follow_ups boolean not null,
    created_at        timestamptz not null default now(),
    updated_at        timestamptz not null default now()
);
