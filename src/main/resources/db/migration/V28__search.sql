-- Everything in this schema is derived from the other tables, and can be made again from them.
create schema search;
create extension if not exists pg_trgm;

-- Records that have changed since they were indexed. Writers only append, so they never wait for each other or for the indexer.
create table search.stale (
    position bigint generated always as identity primary key,
    kind     text not null,
    id       uuid not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
create index stale_record on search.stale (id);

create table search.documents (
    id          uuid primary key,
    kind        text not null,
    project_id  uuid,
    parent_id   uuid,
    updated_at  timestamptz not null,
    marker      text not null,
    status      text,
    outcome     text,
    tags        text[] not null,
    title_words tsvector not null,
    -- The stems of the title and the summary, by which records are alike.
    gist        tsvector not null,
    -- Weighted: A is the title, B the summary, C the details, and D what others have remarked.
    words       tsvector not null,
    -- Too long for `words` to know where each word is.
    is_long     boolean not null,
    title       text not null,
    href        text not null,
    finding     text,
    -- The passages. Those after the first `own_passages` are remarks.
    own_passages integer not null,
    labels      text[] not null,
    anchors     text[] not null,
    texts       text[] not null,
    text_sha256 text not null
);
alter table search.documents alter title_words set storage main, alter gist set storage main;
create index documents_words on search.documents using gin (words) with (gin_pending_list_limit = 512);
create index documents_gist on search.documents using gin (gist) with (gin_pending_list_limit = 128);
create index documents_title on search.documents using gin (title_words) with (gin_pending_list_limit = 64);
create index documents_outcome on search.documents (outcome) where outcome is not null;
create index documents_marker on search.documents (lower(marker));
create index documents_kind on search.documents (kind);

-- Every word as it was written, to complete and correct queries. No word of it is shown unless a hit has it.
create table search.words (
    word text collate "C" primary key,
    stem text not null
);
create index words_stem on search.words (stem);
create index words_trigrams on search.words using gin (word gin_trgm_ops) with (gin_pending_list_limit = 128);

-- In how many gists each stem is. The empty stem counts them all.
create table search.stems (
    stem      text primary key,
    documents integer not null
);

-- Makes every write to a table mark records as stale, and marks those of the rows that are there.
-- `id` is an expression over the row `changed` and what is `joined` to it. With no `kind`, the row's entity_kind says it.
-- With `columns`, an update counts only if it sets one of those.
create procedure search.watch(
    kind text, watched regclass, id text default 'changed.id', columns text default null, joined text default '')
language plpgsql as $procedure$
declare
    name  text := format('search_%s_%s', coalesce(kind, 'any'), watched);
    marks text := format('%s, %s', coalesce(quote_literal(kind), 'changed.entity_kind'), id);
    rest  text := format('changed %s where %s is not null', joined, id);
begin
    execute format($function$
        create or replace function search.%1$I() returns trigger language plpgsql as $body$
        begin
            if tg_op = 'INSERT' then
                insert into search.stale (kind, id) select %2$s from (select new.*) %3$s;
            elsif tg_op = 'DELETE' then
                insert into search.stale (kind, id) select %2$s from (select old.*) %3$s;
            else
                insert into search.stale (kind, id) select distinct %2$s from (select old.* union all select new.*) %3$s;
            end if;
            return null;
        end
        $body$
        $function$, name, marks, rest);
    execute format('create or replace trigger %1$I after insert or delete or update %3$s on %2$s '
                   'for each row execute function search.%1$I()', name, watched, coalesce('of ' || columns, ''));
    execute format('insert into search.stale (kind, id) select distinct %s from %s %s', marks, watched, rest);
end
$procedure$;

create index chat_messages_run on chat_messages (agent_run_id);
