"""Saving and loading posts."""

import logging
from datetime import date
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.posts import (
    COUNTS,
    DELETED_SCHEMA,
    IDENTITY,
    POST_SCHEMA,
    Batch,
    assign_days,
    drop_duplicates,
    sort_posts,
)
from hottopic.store.analyses.days import note_change
from hottopic.store.bulk import copy_in, copy_out
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.database import query
from hottopic.store.posts.removal import drop_forgotten, remove_posts

STORED_SCHEMA = POST_SCHEMA.append(pa.field("post_key", pa.int64()))
ANALYSED = ("created_at", "is_date_only", "text", "author", "lang", "repost_of")

logger = logging.getLogger(__name__)


def save_batch(connection: Connection, collection: Collection, batch: Batch) -> int:
    """Add new posts, update known ones and apply deletions. Returns how many posts were new."""
    collection = lock_posts(connection, collection)
    new_posts = save_posts(connection, collection, batch.posts) if len(batch.posts) else 0
    if len(batch.deleted):
        stage_identities(connection, batch.deleted)
        query(
            connection,
            "insert into tombstones select :collection_id, namespace, id from staged on conflict do nothing",
            collection_id=collection.collection_id,
        )
        remove_posts(connection, collection, find_keys(connection, collection, batch.deleted))
    return new_posts


def save_posts(connection: Connection, collection: Collection, posts: pa.Table) -> int:
    posts = drop_forgotten(connection, collection, drop_duplicates(posts.select(POST_SCHEMA.names)))
    posts = drop_pruned(connection, collection, posts)
    stage_identities(connection, posts)
    known = match_staged(connection, collection, "stored_posts", STORED_SCHEMA)
    buried = match_staged(connection, collection, "tombstones", DELETED_SCHEMA)
    if len(known):
        update_posts(connection, collection, known, posts)
    if len(known) or len(buried):
        taken = pa.concat_tables([known.select(IDENTITY), buried])
        posts = posts.join(taken, IDENTITY, join_type="left anti")
    days = assign_days(posts, collection.timezone)
    owner = pa.repeat(pa.scalar(collection.collection_id, pa.int32()), len(posts))
    copy_in(
        connection, "stored_posts", posts.append_column("day", days).append_column("collection_id", owner)
    )
    note_change(connection, collection, days, added_each=1, in_posts=True)
    return len(posts)


def drop_pruned(connection: Connection, collection: Collection, posts: pa.Table) -> pa.Table:
    """Leave out the posts of pruned days, or every import of an old file would undo the pruning."""
    pruned = query(
        connection,
        "select day from days where collection_id = :collection_id and is_pruned",
        collection_id=collection.collection_id,
    )
    is_pruned = pc.is_in(assign_days(posts, collection.timezone), pa.array(pruned.scalars(), pa.date32()))
    if left_out := pc.sum(is_pruned).as_py():
        logger.warning("Left out %s posts of days that were pruned.", f"{left_out:,}")
        return posts.filter(pc.invert(is_pruned))
    return posts


def find_keys(connection: Connection, collection: Collection, identities: pa.Table) -> list[int]:
    stage_identities(connection, identities)
    found = match_staged(connection, collection, "stored_posts", pa.schema([STORED_SCHEMA.field("post_key")]))
    return found["post_key"].to_pylist()


def stage_identities(connection: Connection, rows: pa.Table) -> None:
    query(
        connection,
        """create temp table if not exists staged (namespace text collate "C", id text collate "C")
           on commit drop""",
    )
    query(connection, "truncate staged")
    copy_in(connection, "staged", rows.select(IDENTITY))


def match_staged(connection: Connection, collection: Collection, table: str, schema: pa.Schema) -> pa.Table:
    """Return the table's rows for the staged identities."""
    # One index probe for each: statistics lag behind an import, and mislead the planner into scans.
    query(connection, "set local enable_seqscan = off; set local jit = off")
    rows = copy_out(
        connection,
        schema,
        f"""(select found.* from staged s cross join lateral (
                select * from {table} t
                where (t.id, t.collection_id, t.namespace) = (s.id, %(collection_id)s, s.namespace) limit 1
            ) found) matched""",
        collection_id=collection.collection_id,
    )
    query(connection, "reset enable_seqscan")
    return rows


def update_posts(connection: Connection, collection: Collection, known: pa.Table, incoming: pa.Table) -> None:
    """Merge incoming copies into the stored posts, by the same rule as within a file."""
    merged = drop_duplicates(pa.concat_tables([known.drop_columns("post_key"), incoming])).slice(
        0, len(known)
    )

    def differ(names: tuple[str, ...] | list[str]) -> pa.ChunkedArray:
        return reduce(pc.or_, (is_distinct(known[name], merged[name]) for name in names))

    old_days, new_days = (assign_days(rows, collection.timezone) for rows in (known, merged))
    rewritten = differ(ANALYSED)
    note_change(connection, collection, old_days.filter(rewritten), added_each=-1, in_posts=True)
    note_change(connection, collection, new_days.filter(rewritten), added_each=1, in_posts=True)
    note_change(connection, collection, new_days.filter(differ(COUNTS)), in_counts=True)

    changed = merged.append_column("day", new_days).append_column("post_key", known["post_key"])
    changed = changed.filter(differ(POST_SCHEMA.names)).drop_columns(IDENTITY)
    overwrite_posts(connection, changed)


def overwrite_posts(connection: Connection, rows: pa.Table) -> None:
    """Set the given columns of the posts with the given keys."""
    if not len(rows):
        return
    columns = ", ".join(rows.column_names)
    query(connection, f"create temp table changed as select {columns} from stored_posts limit 0")
    copy_in(connection, "changed", rows)
    values = ", ".join(f"{name} = c.{name}" for name in rows.column_names if name != "post_key")
    query(connection, "analyze changed (post_key)")
    query(connection, f"update stored_posts p set {values} from changed c where p.post_key = c.post_key")
    query(connection, "drop table changed")


def is_distinct(left: pa.ChunkedArray, right: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.coalesce(pc.not_equal(left, right), pc.xor(left.is_null(), right.is_null()))


def load_posts(connection: Connection, collection: Collection, day: date) -> pa.Table:
    """Return a day's posts with their keys, in the order that the stages expect."""
    source = "stored_posts where collection_id = %(collection_id)s and day = %(day)s"
    return sort_posts(
        copy_out(connection, STORED_SCHEMA, source, collection_id=collection.collection_id, day=day)
    )
