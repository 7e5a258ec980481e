-- These two tables are derived from a day's posts, and are rebuilt whenever its page is written.
-- They have no foreign key to topics, so that ranking a day never waits for publishing it.
create table topic_evidence (
    topic_id bigint primary key,
    collection_id integer not null,
    day date not null,
    posts integer not null,                -- that were stored then
    reposts integer not null,
    took_off_at timestamptz,
    posts_by_hour integer[] not null,
    first_posts bigint[] not null,         -- of the surge
    telling_posts bigint[] not null,       -- the best first
    links text[] not null,
    link_posts integer[] not null,
    hashtags text[] not null,
    hashtag_posts integer[] not null,
    accounts text[] not null,
    account_posts integer[] not null,
    account_reposts integer[] not null,
    account_engagement bigint[] not null
);
create index on topic_evidence (collection_id, day);

-- A topic has a row for each of a few thresholds, so that the index alone tells how common a word is in it.
create table topic_post_words (
    topic_id bigint not null,
    min_posts integer not null,
    collection_id integer not null,
    day date not null,
    words text not null,                   -- those that are in at least min_posts of its posts, between spaces
    primary key (topic_id, min_posts)
);
create index on topic_post_words (collection_id, day);
create index topic_post_words_idx on topic_post_words using gin (array_to_tsvector(string_to_array(words, ' ')));

create table story_pages (
    collection_id integer not null references collections,
    story_id bigint not null,
    name text not null,
    posts bigint not null,
    days date[] not null,
    entry text not null,                   -- its row in the lists of stories, as HTML
    primary key (collection_id, story_id)
);

alter table pages
    drop story_names,
    add story_ids bigint[] not null default '{}',      -- whose pages it links to
    add named_stories bigint[] not null default '{}',  -- those that it calls by the story's name
    add neighbours date[];                 -- the previous and the next day that it links to

alter table week_pages drop story_names, add story_ids bigint[] not null default '{}';

create view story_evidence as
select collection, story_id,
       sum(e.reposts) as reposts,
       sum(e.reposts)::double precision / sum(e.posts) as repost_share,
       (array_agg(e.took_off_at order by t.day) filter (where t.is_noticed))[1] as took_off_at,
       (array_agg(t.topic_id order by t.day) filter (where t.is_noticed))[1] as took_off_topic_id
from (select collection, story_id, topic_id, day,
             is_hot or posts * 10 >= max(posts) over (partition by collection, story_id) as is_noticed
      from hot_topics where story_id notnull) t
left join topic_evidence e using (topic_id)
group by collection, story_id;

create view story_links as
select collection, story_id, l.link, sum(l.posts) as posts
from hot_topics join topic_evidence e using (topic_id)
cross join unnest(e.links, e.link_posts) as l (link, posts)
group by collection, story_id, l.link;

create view story_hashtags as
select collection, story_id, (array_agg(h.hashtag order by h.posts desc, h.hashtag))[1] as hashtag,
       sum(h.posts) as posts
from hot_topics join topic_evidence e using (topic_id)
cross join unnest(e.hashtags, e.hashtag_posts) as h (hashtag, posts)
group by collection, story_id, lower(h.hashtag);

create view story_accounts as
select collection, story_id, a.account, sum(a.posts) as posts, sum(a.reposted) as reposted,
       sum(a.engagement) as engagement
from hot_topics join topic_evidence e using (topic_id)
cross join unnest(e.accounts, e.account_posts, e.account_reposts, e.account_engagement)
    as a (account, posts, reposted, engagement)
group by collection, story_id, a.account;

-- Dividing by the topic's size gives each day its share of the story's first places.
create view story_posts as
select collection, story_id, t.day, k.post_key,
       row_number() over (partition by collection, story_id order by (k.place - 0.5) / t.posts, t.day) as place
from hot_topics t join topic_evidence e using (topic_id)
cross join unnest(e.telling_posts) with ordinality as k (post_key, place);

comment on view story_evidence is 'When each story took off, and how much of it is reposts.';
comment on view story_links is 'The links in a story''s posts, from each day''s 200 most shared.';
comment on view story_hashtags is 'The hashtags in a story''s posts, from each day''s 200 most used.';
comment on view story_accounts is 'Each day''s 200 leading accounts of a story. reposted counts reposts within it.';
comment on view story_posts is 'A story''s most telling posts, by place from 1. Join posts on post_key.';

update analyses set published_at = null;
