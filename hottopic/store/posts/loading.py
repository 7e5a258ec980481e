"""Reading stored posts: by day, by key, or by identity."""

from collections.abc import Sequence
from datetime import date

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection, select

from hottopic.posts import (
    BY_CONTENT,
    DELETED_SCHEMA,
    IDENTITY,
    POST_SCHEMA,
    has_duplicates,
    identify_posts,
    join_identities,
    sort_posts,
)
from hottopic.store.analyses.tables import days, of_day
from hottopic.store.bulk import copy_in, copy_out
from hottopic.store.collections import Collection, has_rows
from hottopic.store.database import query
from hottopic.store.posts.tables import pruned_titles, tombstones
from hottopic.store.tables import row_version

STORED_SCHEMA = POST_SCHEMA.append(pa.field("post_key", pa.int64()))
ROW_SCHEMA = STORED_SCHEMA.append(pa.field("day", pa.date32())).append(pa.field("supplier", pa.int64()))
# Finds a post that has a short id by its content. The range repeats the condition of the partial index, or
# the planner would not use that.
WITH_ROW_NUMBER = f"""select * from stored_posts t
    where s.namespace = '{BY_CONTENT}' and t.namespace > '{BY_CONTENT}:' and t.namespace < '{BY_CONTENT};'
      and (t.namespace, t.collection_id) = ('{BY_CONTENT}:' || s.id, %(collection_id)s)"""


# A day's stages and its publishing mostly run in one process, and loading its posts is their slowest read.
_last_posts: dict[tuple[object, ...], pa.Table] = {}


def load_posts(connection: Connection, collection: Collection, day: date) -> pa.Table:
    """Return a day's posts with their keys, in the order that the stages expect, and without kept columns."""
    state = _read_state(connection, collection, day)
    if (posts := _last_posts.get(state)) is None:
        _last_posts.clear()
        columns = [name for name in STORED_SCHEMA.names if name != "fields"]
        posts = sort_posts(load_day(connection, collection, day, columns))
        posts = posts.append_column("fields", pa.nulls(len(posts), pa.string())).select(STORED_SCHEMA.names)
        _last_posts[state] = posts
    return posts


def recall_posts(connection: Connection, collection: Collection, day: date) -> pa.Table | None:
    """Return what `load_posts` last gave in this process, if that was this day and it has not changed."""
    return _last_posts.get(_read_state(connection, collection, day))


def _read_state(connection: Connection, collection: Collection, day: date) -> tuple[object, ...]:
    """Every change to a day's posts rewrites the day's row."""
    version = connection.scalar(
        select(row_version(days)).select_from(days).where(of_day(days, collection, day))
    )
    return connection.engine, collection.collection_id, day, version


def load_day(connection: Connection, collection: Collection, day: date, columns: Sequence[str]) -> pa.Table:
    """Return some columns of a day's posts, in any order."""
    source = "stored_posts where collection_id = %(collection_id)s and day = %(day)s"
    return copy_out(
        connection, _select_fields(columns), source, collection_id=collection.collection_id, day=day
    )


def load_by_keys(connection: Connection, keys: list[int]) -> pa.Table:
    return copy_out(connection, ROW_SCHEMA, "stored_posts where post_key = any(%(keys)s)", keys=keys)


def find_stored(
    connection: Connection, collection: Collection, posts: pa.Table, columns: Sequence[str] = ROW_SCHEMA.names
) -> pa.Table:
    """Return some columns of the stored posts that have the identities of the given ones."""
    identities = identify_posts(posts)
    if has_duplicates(identities):
        identities = identities.group_by(IDENTITY, use_threads=False).aggregate([])
    _stage(connection, identities)
    lookup = _by_identity("stored_posts")
    if pc.any(pc.equal(identities["namespace"], BY_CONTENT)).as_py():
        lookup += f" union all {WITH_ROW_NUMBER}"
    return _match_staged(connection, collection, _select_fields(columns), lookup)


def find_stored_and_deleted(
    connection: Connection, collection: Collection, posts: pa.Table
) -> tuple[pa.Table, pa.Table]:
    """Return the stored posts with these identities, and those of the identities that have tombstones."""
    stored = find_stored(connection, collection, posts)
    if not has_rows(connection, collection, tombstones):
        return stored, DELETED_SCHEMA.empty_table()
    return stored, _match_staged(connection, collection, DELETED_SCHEMA, _by_identity("tombstones"))


def find_pruned_titles(connection: Connection, collection: Collection, posts: pa.Table) -> pa.Table:
    """Return the identity, `post_key` and `day` of those of the posts that a pruned day's title quotes."""
    schema = _select_fields([*IDENTITY, "post_key", "day"])
    if not (len(posts) and has_rows(connection, collection, pruned_titles)):
        return schema.empty_table()
    _stage(connection, posts.select(IDENTITY))
    return _match_staged(connection, collection, schema, _by_identity("pruned_titles"))


def is_one_of(posts: pa.Table, others: pa.Table) -> pa.Array:
    """Tell which rows have the identity of one of the others."""
    if not len(others):
        return pa.repeat(False, len(posts))
    return pc.is_in(join_identities(posts), join_identities(others))


def _select_fields(columns: Sequence[str]) -> pa.Schema:
    return pa.schema([ROW_SCHEMA.field(name) for name in columns])


def _stage(connection: Connection, identities: pa.Table) -> None:
    query(
        connection,
        """create temp table if not exists staged (namespace text collate "C", id text collate "C")
           on commit drop""",
    )
    query(connection, "truncate staged")
    copy_in(connection, "staged", identities)


def _by_identity(table: str) -> str:
    return f"""select * from {table} t
               where (t.id, t.collection_id, t.namespace) = (s.id, %(collection_id)s, s.namespace)"""


def _match_staged(connection: Connection, collection: Collection, schema: pa.Schema, lookup: str) -> pa.Table:
    """Return the first row that `lookup` finds for each staged identity, which it knows as `s`."""
    # One index probe for each: statistics lag behind an import, and mislead the planner into scans.
    query(connection, "set local enable_seqscan = off; set local jit = off")
    source = f"(select found.* from staged s cross join lateral ({lookup} limit 1) found) matched"
    rows = copy_out(connection, schema, source, collection_id=collection.collection_id)
    query(connection, "reset enable_seqscan")
    return rows
