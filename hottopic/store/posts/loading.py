"""Reading stored posts: by day or by key."""

from collections.abc import Sequence
from datetime import date

import pyarrow as pa
from sqlalchemy import Connection, select

from hottopic.posts import (
    POST_SCHEMA,
    sort_posts,
)
from hottopic.store.analyses.tables import days, of_day
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection
from hottopic.store.tables import row_version

STORED_SCHEMA = POST_SCHEMA.append(pa.field("post_key", pa.int64()))
ROW_SCHEMA = STORED_SCHEMA.append(pa.field("day", pa.date32())).append(pa.field("supplier", pa.int64()))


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
        connection, select_fields(columns), source, collection_id=collection.collection_id, day=day
    )


def load_by_keys(connection: Connection, keys: list[int]) -> pa.Table:
    return copy_out(connection, ROW_SCHEMA, "stored_posts where post_key = any(%(keys)s)", keys=keys)


def select_fields(columns: Sequence[str]) -> pa.Schema:
    return pa.schema([ROW_SCHEMA.field(name) for name in columns])
