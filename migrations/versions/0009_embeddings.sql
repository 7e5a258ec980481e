-- A text's vector is kept once in a collection, with one post that has the text, and is deleted with that
-- post. There is no foreign key, since its check on every row would slow pruning even with no model in use.
create table post_embeddings (
    post_key bigint primary key,
    collection_id integer not null,
    day date not null,
    digest bytea not null,                 -- of the model's version and the text that it was given
    vector bytea not null                  -- little-endian 16-bit floats
);
create index on post_embeddings (collection_id, digest);
create index on post_embeddings (collection_id, day);
