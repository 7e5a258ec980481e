create table crawls (
    collection_id integer not null references collections,
    source text not null,
    crawled_at timestamptz,                -- the last success
    error text,                            -- of the last attempt
    primary key (collection_id, source)
);

create table cursors (
    collection_id integer not null references collections,
    scope text not null,                   -- a fingerprint of the address and the filters that it is valid for
    position jsonb not null,
    primary key (collection_id, scope)
);

create table budgets (
    collection_id integer not null references collections,
    source text not null,
    day date not null,
    spent integer not null,                -- posts read, and posts asked for whose answer never came
    primary key (collection_id, source, day)
);

create table crawl_gaps (
    collection_id integer not null references collections,
    source text not null,
    starts_at timestamptz not null,
    ends_at timestamptz not null,
    reason text not null,
    primary key (collection_id, source, reason, starts_at),
    check (starts_at < ends_at)
);

create view gaps as
select c.name as collection, g.source, g.starts_at, g.ends_at, g.reason
from crawl_gaps g
join collections c using (collection_id);

comment on view gaps is 'The spans of time in which a source''s posts are missing, and why.';
