create table week_pages (
    collection_id integer not null references collections,
    monday date not null,
    is_in_progress boolean not null,
    story_names jsonb not null,            -- by story id, as the page shows them
    primary key (collection_id, monday)
);
