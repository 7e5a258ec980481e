create sequence story_ids;
create sequence link_versions;
create index on topics (story_id) where story_id notnull;

alter table analyses
    add authors integer,                   -- of the whole day; kept, since its posts may be pruned
    add link_version bigint,               -- changes when its topics or their stories do
    add link_basis bigint[];               -- the link_version of each earlier day that it was linked to

-- Keeps apart the artifacts of two databases that share a Prefect server.
alter table collections add artifact_tag text not null default left(md5(random()::text), 8);

create table pages (
    collection_id integer not null references collections,
    day date not null,                     -- no foreign key: the row must outlive its day, to be cleared away
    analysis_id bigint not null,
    is_in_progress boolean not null,
    primary key (collection_id, day)
);

create table digests (
    collection_id integer not null references collections,
    day date not null,
    target text not null,                  -- a slow hash of its URL, which is a secret
    sent_at timestamptz not null default now(),
    primary key (collection_id, day, target)
);

-- Without accents or punctuation. Chinese, Japanese and Thai have no spaces, so each character is a word.
create function search_text(written text) returns text language sql immutable parallel safe
return regexp_replace(
    case when octet_length(written) = length(written) then written
         else regexp_replace(
             regexp_replace(normalize(written, nfkd), '[\u0300-\u036f]', '', 'g'),
             '[\u0e00-\u0eff\u3040-\u9fff]', ' \& ', 'g') end,
    '[!-/:-@[-`{-~\u2000-\u206f\u3000-\u303f]+', ' ', 'g');

create function topic_words(title text, keywords text[]) returns tsvector
language sql immutable parallel safe cost 2000  -- so that the index is used even before statistics exist
return to_tsvector('simple', search_text(title || ' ' || array_to_string(keywords, ' ')));

create index topics_words_idx on topics using gin (topic_words(title, keywords));

create view stories as
select collection, story_id,
       (array_agg(title order by day desc))[1] as title,
       min(day) as first_day,
       max(day) as last_day,
       (array_agg(day order by posts desc, day))[1] as peak_day,
       sum(posts) as posts,
       count(*) as days,
       min(rank) as best_rank
from hot_topics
where story_id notnull
group by collection, story_id;

comment on view stories is 'The topics of different days that are about one thing, as one row.';
comment on column stories.collection is 'The collection''s name.';
comment on column stories.story_id is 'hot_topics.story_id; it stays when a day is ranked again.';
comment on column stories.title is 'The title of its latest topic.';
comment on column stories.first_day is 'The day of its first topic.';
comment on column stories.last_day is 'The day of its latest topic.';
comment on column stories.peak_day is 'The day on which it had the most posts.';
comment on column stories.posts is 'Its posts on all days together.';
comment on column stories.days is 'On how many days it was a topic.';
comment on column stories.best_rank is 'The highest place that it reached; 1 is the top.';
