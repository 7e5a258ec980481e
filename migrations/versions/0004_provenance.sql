alter table stored_posts
    add handle text,                       -- the name to show, where the author is an opaque id
    add quote_of text,                     -- the id of the post that this one quotes
    add original_author text,              -- of the post that this one reposts or quotes
    add restriction text;                  -- adult or unquotable

create or replace view posts as
select c.name as collection, p.id, p.platform, p.created_at, p.day, p.text, p.author, p.url,
       p.reposts, p.replies, p.likes, p.lang, p.repost_of, p.post_key,
       p.handle, p.quote_of, p.original_author, p.restriction
from stored_posts p
join collections c using (collection_id);

comment on column posts.handle is 'The name to show, where the author is an opaque id; null if not known.';
comment on column posts.quote_of is 'The id of the post that it quotes.';
comment on column posts.original_author is 'The author of the post that it reposts or quotes; null if not known.';
comment on column posts.restriction is 'adult or unquotable, for a post that reports never quote; otherwise null.';

-- Who supplied what. A supplier is an import_id, 0 for the crawls, or -1 if it was stored before this record.

alter table stored_posts add supplier bigint default -1;  -- null if the post has rows in post_versions
-- A block range index, since it slows loading far less than a B-tree would.
create index on stored_posts using brin (supplier) with (autosummarize = on) where supplier > 0;

-- The copies of a post that has several. Its row in stored_posts is what they merge into.
create table post_versions (
    post_key bigint not null,
    supplier bigint not null,
    created_at timestamptz,
    seen_at timestamptz,
    reposts bigint,
    replies bigint,
    likes bigint,
    is_used boolean not null,              -- whether the stored post has a value from it
    has_same_text boolean not null,        -- as the stored post; then its own is left out
    is_date_only boolean,
    namespace text not null,
    id text not null,
    platform text,
    author text,
    lang text,
    repost_of text,
    url text,
    text text,
    handle text,
    quote_of text,
    original_author text,
    restriction text
);
create index on post_versions (post_key);
create index on post_versions (supplier);

alter table imports add size bigint;       -- of the file, in bytes; null while its posts have supplier -1

-- A short id may be a row number, so such a post is now known by its content alone. Look-alikes are numbered,
-- after those that have no id.
with taken as (
    select collection_id, left(id, 16) as hash, max(coalesce(nullif(substr(id, 18), '')::bigint, 1)) as numbers
    from stored_posts where namespace = 'content' and id ~ '^[0-9a-f]{16}(-\d+)?$' group by 1, 2),
numbered as (
    select p.post_key, coalesce(t.numbers, 0)
               + row_number() over (partition by p.collection_id, p.namespace order by p.post_key) as number
    from stored_posts p left join taken t on (t.collection_id, t.hash) = (p.collection_id, p.namespace)
    where p.namespace ~ '^[0-9a-f]{16}$' and not (p.author is null and p.is_date_only))
update stored_posts p set namespace = 'content:' || namespace || case when number > 1 then '-' || number else '' end
from numbered n where n.post_key = p.post_key;
create index on stored_posts (namespace, collection_id) where namespace > 'content:' and namespace < 'content;';
-- Some files are now read more fully, which changes the hash. These find what was stored under the old one.
create index on stored_posts (collection_id, created_at) where supplier = -1 and namespace ~ '^(content|[0-9a-f]{16}$)';
create index on tombstones (collection_id) where namespace = 'content';

-- The tombstone of such a post must hold under its new identity, unless a look-alike that stayed has that.
insert into tombstones
select distinct collection_id, 'content', namespace from tombstones t
where namespace ~ '^[0-9a-f]{16}$' and not exists (
    select from stored_posts p
    where p.collection_id = t.collection_id and p.namespace = 'content:' || t.namespace
      and p.namespace > 'content:' and p.namespace < 'content;')
on conflict do nothing;

-- What was forgotten.

create table bans (
    collection_id integer not null,        -- 0 for all collections, also those made later
    digest bigint not null,                -- of a name, an id or a text: known again, but not kept
    primary key (collection_id, digest)
);
insert into bans
select distinct case when count(*) over (partition by digest) = (select count(*) from collections) then 0
                     else collection_id end,
       ('x' || left(digest, 16))::bit(64)::bigint
from forgotten_names;
drop table forgotten_names;

-- `forget` used to blank a bad row, but not the cell that its reason quotes.
update import_skips set reason = regexp_replace(reason, '[''"].*[''"]', '(forgotten)') where content is null;

-- What is kept of a pruned day so that its posts can still be forgotten. It holds hashes and numbers, no text.
create table pruned_days (
    collection_id integer not null,
    day date not null,
    timezone text not null,                -- in which the day began and ended when it was pruned
    traces bytea,                          -- an Arrow stream with a row per post; null if pruned before this record
    members bytea,                         -- an Arrow stream of each topic's posts
    primary key (collection_id, day),
    foreign key (collection_id, day) references days on delete cascade
);
alter table pruned_days alter traces set storage external, alter members set storage external;  -- compressed
insert into pruned_days
select collection_id, day, timezone from days join collections using (collection_id) where is_pruned;

-- The pruned posts that titles quote, so that a platform's deletion of one is noticed.
create table pruned_titles (
    collection_id integer not null,
    day date not null,
    post_key bigint not null,
    namespace text collate "C" not null,
    id text collate "C" not null,
    primary key (id, collection_id, namespace),
    foreign key (collection_id, day) references days on delete cascade
);

-- A change of zone used to move posts into a pruned day, where nothing analysed them. They go back.
with moved as (
    update stored_posts p set day = kept.day
    from days d cross join lateral (
        select min(day) as day from days k
        where k.collection_id = d.collection_id and k.day > d.day and not k.is_pruned) kept
    where d.is_pruned and kept.day is not null and (p.collection_id, p.day) = (d.collection_id, d.day)
    returning p.collection_id, p.day)
update days d set posts = d.posts + m.posts, posts_version = posts_version + 1
from (select collection_id, day, count(*) as posts from moved group by 1, 2) m
where (d.collection_id, d.day) = (m.collection_id, m.day);
