-- JSON as text, so that copies of a post are compared and loaded like its other columns.
alter table stored_posts add fields text;
alter table post_versions add fields text;

alter table collections add split_by text[] not null default '{}';

create or replace view posts as
select c.name as collection, p.id, p.platform, p.created_at, p.day, p.text, p.author, p.url,
       p.reposts, p.replies, p.likes, p.lang, p.repost_of, p.post_key,
       p.handle, p.quote_of, p.original_author, p.restriction, p.fields::jsonb as fields
from stored_posts p
join collections c using (collection_id);

comment on column posts.fields is 'The columns that --keep named, as an object of texts; null if it has none.';

-- Counted when read, so that it follows every deletion and correction. The window names all the topic's
-- columns, since PostgreSQL applies a condition before a window only if the window is partitioned by it.
create view topic_splits as
select a.collection, a.day, t.topic_id, t.rank, t.story_id, f.key as field, f.value, count(*) as posts,
       count(*)::double precision
           / sum(count(*)) over (partition by a.collection, a.day, t.topic_id, t.rank, t.story_id, f.key) as share
from current_analyses a
join topics t using (analysis_id)
join assignments m using (topic_id)
join stored_posts p using (post_key, day)
cross join jsonb_each_text(p.fields::jsonb) f
where m.is_primary
group by a.collection, a.day, t.topic_id, t.rank, t.story_id, f.key, f.value;

comment on view topic_splits is 'How many of a topic''s posts have each value of each kept column.';
comment on column topic_splits.collection is 'The collection''s name.';
comment on column topic_splits.day is 'The topic''s day.';
comment on column topic_splits.topic_id is 'hot_topics.topic_id';
comment on column topic_splits.rank is 'The topic''s rank.';
comment on column topic_splits.story_id is 'hot_topics.story_id';
comment on column topic_splits.field is 'The kept column: a key of posts.fields.';
comment on column topic_splits.value is 'One of its values.';
comment on column topic_splits.posts is 'How many of the topic''s posts have that value.';
comment on column topic_splits.share is 'Their share of the topic''s posts that have any value there.';
