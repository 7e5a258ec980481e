"""Reading stored posts: by day or by key."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import pyarrow as pa
from sqlalchemy import Connection, select

from hottopic.posts import POST_SCHEMA, sort_posts
from hottopic.store.analyses.tables import days, of_day
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection
from hottopic.store.tables import row_version

STORED_SCHEMA = POST_SCHEMA.append(pa.field("post_key", pa.int64()))
ROW_SCHEMA = STORED_SCHEMA.append(pa.field("day", pa.date32())).append(pa.field("supplier", pa.int64()))
UNREAD_COLUMNS = ("seen_at", "fields")  # no stage reads them, so they are left null
STAGE_COLUMNS = [name for name in STORED_SCHEMA.names if name not in UNREAD_COLUMNS]

# A day's stages and its publishing mostly run in one process, and loading its posts is their slowest read.
_last_posts: dict[tuple[object, ...], pa.Table] = {}


def load_posts(connection: Connection, collection: Collection, day: date) -> pa.Table:
    """Return a day's posts with their keys, in the order that the stages expect."""
    state = _read_state(connection, collection, day)
    if (posts := _last_posts.get(state)) is None:
        _last_posts.clear()
        loaded = load_day(connection, collection, day, STAGE_COLUMNS)
        posts = _last_posts[state] = _add_unread(sort_posts(loaded))
    return posts


def load_small_days(
    connection: Connection, collection: Collection, wanted: Sequence[date], most_posts: int
) -> dict[tuple[date, str], pa.Table]:
    """Do what `load_posts` does for the first of the days, as many as hold `most_posts` together.

    The days need not be locked: each comes with the `row_version` that its row in `days` had then.
    """
    source = f"""(select *, {row_version(days)} as row_version, sum(posts) over (order by day) as so_far
                  from days where collection_id = %(collection_id)s and day = any(%(days)s)) days
        cross join lateral (select {", ".join(STAGE_COLUMNS)} from stored_posts p
                            where (p.day, p.collection_id) = (days.day, days.collection_id) offset 0) posts
        where so_far <= %(most_posts)s"""
    schema = select_fields([*STAGE_COLUMNS, "day"]).append(pa.field("row_version", pa.string()))
    values = {"collection_id": collection.collection_id, "days": list(wanted), "most_posts": most_posts}
    rows = sort_posts(copy_out(connection, schema, source, **values)).sort_by("day")
    _, starts, sizes = np.unique(rows["day"], return_index=True, return_counts=True)
    posts = _add_unread(rows)
    return {
        (rows["day"][start].as_py(), rows["row_version"][start].as_py()): posts.slice(start, size)
        for start, size in zip(starts, sizes, strict=True)
    }


def recall_posts(connection: Connection, collection: Collection, day: date) -> pa.Table | None:
    """Return what `load_posts` last gave in this process, if that was this day and it has not changed."""
    return _last_posts.get(_read_state(connection, collection, day))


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


def _add_unread(posts: pa.Table) -> pa.Table:
    for field in map(STORED_SCHEMA.field, UNREAD_COLUMNS):
        posts = posts.append_column(field, pa.nulls(len(posts), field.type))
    return posts.select(STORED_SCHEMA.names)


def _read_state(connection: Connection, collection: Collection, day: date) -> tuple[object, ...]:
    """Every change to a day's posts rewrites the day's row."""
    version = connection.scalar(
        select(row_version(days)).select_from(days).where(of_day(days, collection, day))
    )
    return connection.engine, collection.collection_id, day, version
