-- Tables with a row per post have no foreign keys: checking them would halve the speed of loading.

create table collections (
    collection_id integer generated always as identity primary key,
    name text not null unique,
    timezone text not null,
    method text not null,                  -- for new days
    tuning jsonb not null,                 -- that method's remembered flags
    configured jsonb not null default '{}',  -- from the last settings file that named it
    last_run_at timestamptz,
    last_error text
);

create table days (
    collection_id integer not null references collections,
    day date not null,
    posts integer not null,
    posts_version bigint not null,         -- rises when a post arrives or changes
    counts_version bigint not null,        -- rises when only engagement changes
    method text not null,                  -- whose analysis the views show
    is_pruned boolean not null default false,
    primary key (collection_id, day)
);

create table stored_posts (
    post_key bigint generated always as identity (cache 1000) primary key,
    created_at timestamptz not null,
    seen_at timestamptz,                   -- when this text and these counts were seen
    reposts bigint,
    replies bigint,
    likes bigint,
    collection_id integer not null,
    day date not null,
    is_date_only boolean not null,
    namespace text collate "C" not null,   -- within which id is unique
    id text collate "C" not null,
    platform text,
    author text,
    lang text,
    repost_of text,
    url text,
    text text not null,
    unique (id, collection_id, namespace)
);
create index on stored_posts (day, collection_id);

create table tombstones (
    collection_id integer not null,
    namespace text collate "C" not null,
    id text collate "C" not null,
    primary key (id, collection_id, namespace)
);

create table forgotten_names (
    collection_id integer not null references collections,
    digest text not null,                  -- of an author or a post's id: known again, but not kept
    primary key (collection_id, digest)
);

create table imports (
    import_id bigint generated always as identity primary key,
    collection_id integer not null references collections,
    digest text not null,                  -- of the file's bytes
    reading jsonb not null,                -- the flags that it was read with
    file text not null,
    imported_at timestamptz not null default now(),
    posts bigint not null default 0,
    new_posts bigint not null default 0,
    skipped_rows bigint not null default 0,
    unique (collection_id, digest)
);

create table import_skips (
    import_id bigint not null references imports on delete cascade,
    line bigint,
    reason text not null,
    content text
);
create index on import_skips (import_id);

create table day_terms (
    collection_id integer not null,
    day date not null,
    fingerprint text not null,             -- of the preprocessing that counted them
    posts_version bigint not null,
    posts integer not null,
    terms text[] not null,
    spellings text[] not null,
    posts_with_term integer[] not null,
    primary key (collection_id, day),
    foreign key (collection_id, day) references days on delete cascade
);

create table steps (
    collection_id integer not null,
    day date not null,
    method text not null,                  -- empty for preprocessing, which methods share
    step text not null,
    fingerprint text not null,             -- of its inputs, its settings and the release
    seconds real not null,
    output bytea,                          -- an Arrow stream with a row per post, for the next step
    primary key (collection_id, day, method, step),
    foreign key (collection_id, day) references days on delete cascade
);
alter table steps alter output set storage external;  -- already compressed

create table analyses (
    analysis_id bigint generated always as identity primary key,
    collection_id integer not null,
    day date not null,
    method text not null,
    settings jsonb not null,
    version text not null,
    data_version bigint,                   -- of the posts and history that it ranked
    timings jsonb,                         -- seconds by step
    ranked_at timestamptz,
    linked_at timestamptz,                 -- null until its topics have their stories
    published_at timestamptz,              -- null until its page shows what is stored
    unique (day, collection_id, method),
    foreign key (collection_id, day) references days on delete cascade
);

create table post_vectors (
    analysis_id bigint not null,
    post_key bigint not null,
    terms text[] not null,
    weights real[] not null,
    primary key (analysis_id, post_key)
);

create table post_densities (
    analysis_id bigint not null,
    post_key bigint not null,
    rho double precision,
    delta double precision,
    primary key (analysis_id, post_key)
);

create table topics (
    topic_id bigint generated always as identity primary key,
    analysis_id bigint not null references analyses on delete cascade,
    rank integer not null,
    size_rank integer not null,
    influence_rank integer not null,
    is_hot boolean not null,
    is_template boolean not null,
    story_id bigint,
    status text,
    title text not null,
    title_post bigint,                     -- the key of the post that the title quotes
    keywords text[] not null,
    examples bigint[] not null,            -- keys of posts
    posts integer not null,
    authors integer not null,
    engagement bigint,
    influence double precision not null,
    heat double precision not null,
    lift double precision,
    centre_terms text[] not null,
    centre_weights real[] not null,
    unique (analysis_id, rank)
);

create table assignments (
    topic_id bigint not null,
    post_key bigint not null,
    membership real not null,
    is_primary boolean not null
);
create index on assignments (topic_id);
create index on assignments (post_key);

create view current_analyses as
select c.name as collection, a.*
from analyses a
join days d using (collection_id, day, method)
join collections c using (collection_id);

create view posts as
select c.name as collection, p.id, p.platform, p.created_at, p.day, p.text, p.author, p.url,
       p.reposts, p.replies, p.likes, p.lang, p.repost_of, p.post_key
from stored_posts p
join collections c using (collection_id);

create view post_terms as
select a.collection, a.day, p.id as post_id, v.terms, v.weights, v.post_key
from current_analyses a
join post_vectors v using (analysis_id)
join stored_posts p using (post_key, day);

create view hot_topics as
select a.collection, a.day, t.rank, t.is_hot, t.topic_id, t.story_id, t.status, t.title, t.keywords,
       t.posts, t.authors, t.influence, t.heat, t.engagement, t.lift, t.is_template,
       t.size_rank, t.influence_rank
from current_analyses a
join topics t using (analysis_id);

create view topic_posts as
select a.collection, a.day, t.topic_id, t.rank, p.id as post_id, m.membership, m.is_primary, m.post_key
from current_analyses a
join topics t using (analysis_id)
join assignments m using (topic_id)
join stored_posts p using (post_key, day);

create view term_counts as
select c.name as collection, d.day, t.term, t.spelling, t.posts
from day_terms d
join collections c using (collection_id)
cross join unnest(d.terms, d.spellings, d.posts_with_term) as t (term, spelling, posts);

create view decision_graphs as
select c.name as collection, a.day, a.method, p.id as post_id, d.rho, d.delta
from analyses a
join collections c using (collection_id)
join post_densities d using (analysis_id)
join stored_posts p using (post_key);

create view skipped_rows as
select c.name as collection, i.file, i.imported_at, s.line, s.reason, s.content
from imports i
join collections c using (collection_id)
join import_skips s using (import_id);

comment on view current_analyses is 'Each day''s analysis by the collection''s method, with settings and timings.';

comment on view posts is 'Every stored post, once.';
comment on column posts.collection is 'The collection''s name.';
comment on column posts.id is 'The platform''s or the file''s own id. Unrelated files can share one.';
comment on column posts.platform is 'x, weibo, bluesky or mastodon; null if not known.';
comment on column posts.created_at is 'When it was posted; 00:00 UTC if only the date is known.';
comment on column posts.day is 'Its day in the collection''s time zone.';
comment on column posts.text is 'As written.';
comment on column posts.author is 'The account; null if not known.';
comment on column posts.url is 'Its address; null if not known.';
comment on column posts.reposts is 'The latest count; null if not known.';
comment on column posts.replies is 'The latest count; null if not known.';
comment on column posts.likes is 'The latest count; null if not known.';
comment on column posts.lang is 'The language that its source declared.';
comment on column posts.repost_of is 'The id or @handle of what it reposts.';
comment on column posts.post_key is 'Unique in the database: the safe column to join on.';

comment on view post_terms is 'Each post''s features under the collection''s method.';
comment on column post_terms.collection is 'The collection''s name.';
comment on column post_terms.day is 'The post''s day.';
comment on column post_terms.post_id is 'posts.id';
comment on column post_terms.terms is 'Its terms, stemmed.';
comment on column post_terms.weights is 'The weight of each term; the vector has length 1.';
comment on column post_terms.post_key is 'posts.post_key';

comment on view hot_topics is 'Every topic of every day, by the collection''s method.';
comment on column hot_topics.collection is 'The collection''s name.';
comment on column hot_topics.day is 'The day in the collection''s time zone.';
comment on column hot_topics.rank is 'Its place that day, from 1.';
comment on column hot_topics.is_hot is 'Whether it stands out.';
comment on column hot_topics.topic_id is 'Unique across days; changes when the day is ranked again.';
comment on column hot_topics.story_id is 'Shared by the topics of one story on different days.';
comment on column hot_topics.status is 'new, rising, steady, fading or returning.';
comment on column hot_topics.title is 'A line that says what it is about.';
comment on column hot_topics.keywords is 'Its most telling words, as people wrote them.';
comment on column hot_topics.posts is 'How many posts have it as their main topic.';
comment on column hot_topics.authors is 'How many different authors wrote them.';
comment on column hot_topics.influence is 'Its posts'' influence, from their engagement.';
comment on column hot_topics.heat is 'What the default method ranks by; comparable within a day.';
comment on column hot_topics.engagement is 'Reposts, replies and likes together; null if none is known.';
comment on column hot_topics.lift is 'Its words'' rate over their usual rate; null without history.';
comment on column hot_topics.is_template is 'Whether many accounts posted one template.';
comment on column hot_topics.size_rank is 'Its place by number of posts, the order of MDPC.';
comment on column hot_topics.influence_rank is 'Its place by influence, the order of DASFA-FCM.';

comment on view topic_posts is 'Which posts are in which topic. A post in no topic has no row.';
comment on column topic_posts.collection is 'The collection''s name.';
comment on column topic_posts.day is 'The topic''s day.';
comment on column topic_posts.topic_id is 'hot_topics.topic_id';
comment on column topic_posts.rank is 'The topic''s rank.';
comment on column topic_posts.post_id is 'posts.id';
comment on column topic_posts.membership is '1, or a share of 1 under a fuzzy method.';
comment on column topic_posts.is_primary is 'Whether this is the post''s main topic.';
comment on column topic_posts.post_key is 'posts.post_key';

comment on view term_counts is 'How many of a day''s posts had each term.';
comment on view decision_graphs is 'Each post''s density (rho) and distance to a denser post (delta).';
comment on view skipped_rows is 'The rows of imported files that were no posts, and why.';
