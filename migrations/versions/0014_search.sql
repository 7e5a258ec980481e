drop table topic_post_words;

-- An inverted index from the words of a day's posts to its topics, cut into blocks in the order of the words.
-- A day is appended as a few rows, where a GIN index would have to insert each of its words.
create table word_blocks (
    collection_id integer not null,
    day date not null,
    first_topic bigint not null,           -- topics are counted from this id
    first_key bigint not null,             -- the first seven bytes of its first word
    last_key bigint not null,              -- and of its last
    words text not null,                   -- between spaces
    lengths bytea not null,                -- how many postings each word has, as little-endian uint16
    postings bytea not null                -- pairs of uint16: a topic, and how many of its posts have the word
);
alter table word_blocks alter words set storage external, alter lengths set storage external,
    alter postings set storage external;   -- compressing them would take longer than making them
create index on word_blocks (collection_id, day);
create index on word_blocks (collection_id, last_key, first_key);

-- What a day's word blocks and evidence were drawn from. They last until the day's posts change.
create table indexed_days (
    collection_id integer not null,
    day date not null,
    posts_state text not null,
    topic_ids bigint[] not null,           -- those that are in its word blocks
    primary key (collection_id, day)
);

delete from topic_evidence;
alter table topic_evidence add words text not null;  -- for the site's search: "=26 otter zoo =3 keeper"

create index on stored_posts (collection_id, day) where restriction notnull;

delete from story_pages;
alter table story_pages add first_day date not null, add last_day date not null;
create index on story_pages (collection_id, first_day) include (story_id);
create index on story_pages (collection_id, last_day);
create index on story_pages (collection_id, posts);

alter table pages add entry text not null default '';  -- its row in the list of days, as HTML

-- The limit keeps the page of a story that never ends from costing more every day.
create view biggest_story_days as
select collection, story_id, topic_id, day, posts
from (select collection, story_id, topic_id, day, posts,
             row_number() over (partition by collection, story_id order by posts desc, day) as place
      from hot_topics where story_id notnull) t
where place <= 31;

create or replace view story_links as
select collection, story_id, l.link, sum(l.posts) as posts
from biggest_story_days join topic_evidence e using (topic_id)
cross join unnest(e.links, e.link_posts) as l (link, posts)
group by collection, story_id, l.link;

create or replace view story_hashtags as
select collection, story_id, (array_agg(h.hashtag order by h.posts desc, h.hashtag))[1] as hashtag,
       sum(h.posts) as posts
from biggest_story_days join topic_evidence e using (topic_id)
cross join unnest(e.hashtags, e.hashtag_posts) as h (hashtag, posts)
group by collection, story_id, lower(h.hashtag);

create or replace view story_accounts as
select collection, story_id, a.account, sum(a.posts) as posts, sum(a.reposted) as reposted,
       sum(a.engagement) as engagement
from biggest_story_days join topic_evidence e using (topic_id)
cross join unnest(e.accounts, e.account_posts, e.account_reposts, e.account_engagement)
    as a (account, posts, reposted, engagement)
group by collection, story_id, a.account;

-- Dividing by the topic's size gives each day its share of the story's first places.
create or replace view story_posts as
select collection, story_id, t.day, k.post_key,
       row_number() over (partition by collection, story_id order by (k.place - 0.5) / t.posts, t.day) as place
from biggest_story_days t join topic_evidence e using (topic_id)
cross join unnest(e.telling_posts) with ordinality as k (post_key, place);

comment on view biggest_story_days is 'The topics of each story''s 31 biggest days, which give its evidence.';
comment on view story_links is 'The links in a story''s posts: the 100 most shared on each of its 31 biggest days.';
comment on view story_hashtags is 'A story''s hashtags: the 100 most used on each of its 31 biggest days.';
comment on view story_accounts is 'The 100 leading accounts on each of those days. reposted counts reposts within the story.';

update analyses set published_at = null;
