create table story_corrections (
    correction_id bigint generated always as identity primary key,
    collection_id integer not null references collections,
    made_at timestamptz not null default now(),
    kind text not null check (kind in ('rename', 'merge', 'hide')),
    given_ids bigint[] not null,           -- the story ids in the command
    name text                              -- of a rename
);

-- One of the stories that a correction was made on. It is known by its posts, since ids can change.
create table anchors (
    anchor_id bigint generated always as identity primary key,
    correction_id bigint not null references story_corrections on delete cascade,
    story_ids bigint[] not null,           -- the detector's stories that hold its posts now, the best first
    first_day date not null,
    last_day date not null,
    sampled_until timestamptz              -- the time of the last day's latest post when it was sampled
);
create index on anchors (correction_id);

create table anchor_posts (
    anchor_id bigint not null references anchors on delete cascade,
    post_key bigint not null,
    day date not null,
    weight real not null,                  -- how many of that day's posts it stands for
    primary key (anchor_id, post_key)
);

-- Corrections are applied to `topics` itself, so that no reader has to know of them. What the detector
-- made stays beside them: a hidden or merged topic leaves its analysis, and another keeps its own values.
alter table topics
    alter analysis_id drop not null,
    add set_aside_from bigint references analyses on delete cascade,
    add merged_from bigint,                -- on the row that stands for several: the one whose words it has
    add own_story_id bigint,
    add own_status text,
    add own_name text,                     -- not null exactly if the topic is renamed
    add own_title text,                    -- only where the title merely repeated the name
    add own_headline_id bigint references headlines on delete set null,
    add check (num_nonnulls(analysis_id, set_aside_from) = 1);
create index on topics (set_aside_from) where set_aside_from notnull;
create index on topics (own_story_id) where own_story_id notnull;
create index on topics (own_headline_id) where own_headline_id notnull;

alter table raised_alerts add correction_id bigint references story_corrections on delete set null;

create or replace view alerts as
select c.name as collection, r.alert_id, r.at, r.since, coalesce(k.name, r.name) as name,
       cardinality(r.post_keys) as posts, r.authors, r.lift, r.is_update, r.held,
       (select mode() within group (order by t.story_id)
        from assignments m join topics t using (topic_id) join current_analyses using (analysis_id)
        where m.post_key = any(r.post_keys) and m.is_primary) as story_id,
       r.post_keys
from raised_alerts r
join collections c using (collection_id)
left join story_corrections k using (correction_id)
where k.kind is distinct from 'hide';

create view corrections as
select c.name as collection, k.correction_id, k.made_at, k.kind, k.given_ids, k.name,
       array(select distinct unnest(story_ids) from anchors a where a.correction_id = k.correction_id
             order by 1) as story_ids
from story_corrections k
join collections c using (collection_id);

comment on view corrections is 'Each use of `hottopic story rename`, `merge` or `hide` that was not undone.';
comment on column corrections.collection is 'The collection''s name.';
comment on column corrections.correction_id is 'Unique in the database; rises with time.';
comment on column corrections.made_at is 'When it was made.';
comment on column corrections.kind is 'rename, merge or hide.';
comment on column corrections.given_ids is 'The story ids in the command.';
comment on column corrections.name is 'The new name; null unless it is a rename.';
comment on column corrections.story_ids is 'The stories that it holds for now, by the ids that they would have without it.';
