-- With the time in the index, reading the latest hours costs what they hold rather than the whole day.
drop index stored_posts_day_collection_id_idx;
create index on stored_posts (day, collection_id, created_at);

create table raised_alerts (
    alert_id bigint generated always as identity primary key,
    collection_id integer not null references collections,
    at timestamptz not null,
    since timestamptz not null,
    name text not null,
    voices integer not null,
    authors integer,
    lift double precision not null,
    is_update boolean not null,
    held text,
    terms text[] not null,                 -- that several of its authors used, to know the story again
    weights real[] not null,
    post_keys bigint[] not null,
    first_posts bigint[] not null          -- the keys of those that are quoted
);
create index on raised_alerts (collection_id, at);

create table sent_alerts (
    alert_id bigint not null references raised_alerts on delete cascade,
    target text not null,                  -- a slow hash of its URL, which is a secret
    primary key (alert_id, target)
);

-- An alert's story is the one that most of its posts are in now, so it follows when a day is ranked again.
create view alerts as
select c.name as collection, r.alert_id, r.at, r.since, r.name, cardinality(r.post_keys) as posts, r.authors,
       r.lift, r.is_update, r.held,
       (select mode() within group (order by t.story_id)
        from assignments m join topics t using (topic_id) join current_analyses using (analysis_id)
        where m.post_key = any(r.post_keys) and m.is_primary) as story_id,
       r.post_keys
from raised_alerts r
join collections c using (collection_id);

comment on view alerts is 'Each time that a story was found to be breaking.';
comment on column alerts.collection is 'The collection''s name.';
comment on column alerts.alert_id is 'Unique in the database.';
comment on column alerts.at is 'When it was raised.';
comment on column alerts.since is 'When the surge began.';
comment on column alerts.name is 'A few neutral words that its posts share.';
comment on column alerts.posts is 'How many posts the story had by then, less any that were deleted.';
comment on column alerts.authors is 'How many people wrote them; null if the posts do not say.';
comment on column alerts.lift is 'Its words'' rate in the last hour over their usual rate.';
comment on column alerts.is_update is 'Whether the story had an alert before, and has grown severalfold since.';
comment on column alerts.held is 'Why it was not to be sent: quiet hours or daily cap. Otherwise null.';
comment on column alerts.story_id is 'stories.story_id; null until its day has been ranked.';
comment on column alerts.post_keys is 'posts.post_key of its posts.';
