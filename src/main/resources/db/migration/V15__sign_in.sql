-- `sign_in` says which kind of credential is used, and is no secret itself. A run keeps the one that it started with.
alter table agent_providers
    add column sign_in   jsonb  not null,
    -- Further base URLs that a role's file may name.
    add column role_urls text[] not null;
alter table agent_runs add column sign_in jsonb;
