alter table crawls
    add attempted_at timestamptz,          -- the last attempt
    add read_until timestamptz,            -- every earlier post is stored or in a gap; null for a folder
    add is_stalled boolean not null default false,  -- the last crawl ended well short of the present
    add lookup_error text;                 -- of the last attempt to look up counts and labels

update crawls set attempted_at = crawled_at, read_until = crawled_at where source not like 'folder%';

create table server_ids (
    post_key bigint not null,              -- with no foreign key, which would slow down every removal
    server text not null,                  -- the url of a Mastodon source
    server_id text not null,               -- what that server calls the post
    primary key (post_key, server)
);
