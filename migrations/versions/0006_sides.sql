alter table collections add configured_by text;  -- the path of the file that `configured` came from

create table headlines (
    headline_id bigint generated always as identity primary key,
    collection_id integer not null references collections,
    day date not null,
    digest text not null,                  -- of the model, the language and the posts' texts
    post_keys bigint[] not null,           -- of the posts that the model was given
    posts integer not null,                -- how many their topic had then
    headline text,                         -- these two are null if the answer was rejected
    summary text
);
create index on headlines (collection_id, day);

alter table topics
    add headline_id bigint references headlines on delete set null,
    add name text,
    add is_promotion boolean not null default false,
    alter authors drop not null;
update topics set name = coalesce(nullif(array_to_string(keywords[1:3], ', '), ''), title);
alter table topics alter name set not null;

create index on topics (headline_id) where headline_id is not null;

alter table assignments add side integer;

create table topic_sides (
    topic_id bigint not null references topics on delete cascade,
    side integer not null,
    name text not null,
    keywords text[] not null,
    posts integer not null,
    authors integer,
    starts_at timestamptz,
    peak_at timestamptz,
    ends_at timestamptz,
    primary key (topic_id, side)
);

create or replace view hot_topics as
select a.collection, a.day, t.rank, t.is_hot, t.topic_id, t.story_id, t.status, t.title, t.keywords,
       t.posts, t.authors, t.influence, t.heat, t.engagement, t.lift, t.is_template,
       t.size_rank, t.influence_rank, t.name, t.is_promotion, h.headline, h.summary
from current_analyses a
join topics t using (analysis_id)
left join headlines h using (headline_id);

create or replace view topic_posts as
select a.collection, a.day, t.topic_id, t.rank, p.id as post_id, m.membership, m.is_primary, m.post_key, m.side
from current_analyses a
join topics t using (analysis_id)
join assignments m using (topic_id)
join stored_posts p using (post_key, day);

create view sides as
select a.collection, a.day, t.topic_id, t.rank, s.side, s.name, s.keywords, s.posts, s.authors,
       s.starts_at, s.peak_at, s.ends_at
from current_analyses a
join topics t using (analysis_id)
join topic_sides s using (topic_id);

create or replace view stories as
select collection, story_id,
       (array_agg(title order by posts desc, day))[1] as title,
       min(day) as first_day,
       max(day) as last_day,
       (array_agg(day order by posts desc, day))[1] as peak_day,
       sum(posts) as posts,
       count(*) as days,
       min(rank) as best_rank,
       (array_agg(name order by posts desc, day))[1] as name,
       (array_agg(headline order by posts desc, day))[1] as headline,
       (array_agg(summary order by posts desc, day))[1] as summary
from hot_topics
where story_id notnull
group by collection, story_id;

comment on column hot_topics.name is 'A few neutral words that its posts share.';
comment on column hot_topics.title is 'A sentence quoted from one of its posts.';
comment on column hot_topics.authors is 'How many different authors wrote them; null if the posts do not say.';
comment on column hot_topics.is_promotion is 'Whether it is a promotion, a giveaway, or accounts acting together.';
comment on column hot_topics.headline is 'Machine-written, if the collection names a language model.';
comment on column hot_topics.summary is 'Two machine-written sentences, beside the headline.';
comment on column stories.headline is 'The machine-written headline of its topic on its peak day.';
comment on column stories.summary is 'The machine-written summary of that topic.';
comment on column topic_posts.side is 'sides.side; null for a post in no side.';
comment on column stories.name is 'The name of its topic on its peak day.';
comment on column stories.title is 'The title of its topic on its peak day.';

comment on view sides is 'The parts of a large topic that have words or a moment of their own.';
comment on column sides.collection is 'The collection''s name.';
comment on column sides.day is 'The topic''s day.';
comment on column sides.topic_id is 'hot_topics.topic_id';
comment on column sides.rank is 'The topic''s rank.';
comment on column sides.side is 'Its number within the topic, from 1 for the largest.';
comment on column sides.name is 'A few words that tell it from the rest of the topic.';
comment on column sides.keywords is 'Its most telling words, as people wrote them.';
comment on column sides.posts is 'How many posts it has.';
comment on column sides.authors is 'How many different authors wrote them; null if the posts do not say.';
comment on column sides.starts_at is 'When the bulk of its posts began; null if they have no time of day.';
comment on column sides.peak_at is 'When its posts were densest.';
comment on column sides.ends_at is 'When the bulk of its posts ended.';

drop index topics_words_idx;
create index topics_words_idx on topics using gin (topic_words(name || ' ' || title, keywords));
create index topic_sides_words_idx on topic_sides using gin (topic_words(name, keywords));

alter table pages
    add story_names jsonb not null default '{}',  -- by story id, as the page shows them
    add silences jsonb;                    -- the spans without posts that the page announces

-- Each post without an author was counted as one. Where there are many, no count is known.
with unnamed as (
    select collection_id, day from stored_posts
    group by collection_id, day having count(*) filter (where author is null) > 0.1 * count(*)),
cleared as (
    update analyses a set authors = null from unnamed u
    where (a.collection_id, a.day) = (u.collection_id, u.day) returning analysis_id)
update topics set authors = null where analysis_id in (select analysis_id from cleared);

update analyses set published_at = null;   -- the pages have a new form
