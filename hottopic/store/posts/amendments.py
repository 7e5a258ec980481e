"""Edits, counts and deletions that matter only if the post is stored already."""

import pyarrow as pa
from sqlalchemy import Connection

from hottopic.posts import DELETED_SCHEMA, IDENTITY, POST_SCHEMA, Batch
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection
from hottopic.store.posts.matching import find_pruned_titles, find_stored, is_one_of


def keep_held(connection: Connection, collection: Collection, batch: Batch) -> Batch:
    """Return what the batch says of stored posts. A firehose's other deletions then leave no tombstones."""
    named = pa.concat_tables([batch.posts.select(IDENTITY), batch.deleted])
    if not len(named):
        return batch
    titles = find_pruned_titles(connection, collection, batch.deleted).select(IDENTITY)
    held = pa.concat_tables([find_stored(connection, collection, named, IDENTITY), titles])
    posts, deleted = (rows.filter(is_one_of(rows, held)) for rows in (batch.posts, batch.deleted))
    return Batch(posts, deleted=deleted)


def keep_columns(posts: pa.Table, names: list[str]) -> pa.Table:
    """Blank all but the named columns. Saving a null leaves the stored value as it is."""
    kept = {*IDENTITY, "seen_at", *names}
    columns = [posts[f.name] if f.name in kept else pa.nulls(len(posts), f.type) for f in POST_SCHEMA]
    return pa.table(columns, POST_SCHEMA)


def find_by_prefix(connection: Connection, collection: Collection, prefixes: list[str]) -> pa.Table:
    """Return the identities of the posts, stored or quoted by a pruned day, whose ids have a prefix."""
    # A range can use the index, which `like` cannot when its pattern is a column.
    return copy_out(
        connection,
        DELETED_SCHEMA,
        """unnest(%(prefixes)s::text[]) prefix cross join lateral (
               select namespace, id
               from (select collection_id, namespace, id from stored_posts
                     union all select collection_id, namespace, id from pruned_titles) posts
               where id >= prefix and id < prefix || '~~' and collection_id = %(collection_id)s offset 0
           ) found""",
        prefixes=prefixes,
        collection_id=collection.collection_id,
    )
