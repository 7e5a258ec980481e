"""Days: what changed in them, and which need analysis."""

from dataclasses import dataclass
from datetime import date, timedelta

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.store.collections import Collection
from hottopic.store.database import query
from hottopic.window import HISTORY_DAYS

OPEN_DAYS = 3
OF_DAY = "collection_id = :collection_id and day = :day"


def note_change(
    connection: Connection,
    collection: Collection,
    days: pa.ChunkedArray,
    *,
    added_each: int = 0,
    in_posts: bool = False,
    in_counts: bool = False,
) -> None:
    """Record a change of some posts, given the day of each. Waits for steps at work on those days."""
    for entry in pc.value_counts(days.sort()).to_pylist():
        query(
            connection,
            """insert into days values (:collection_id, :day, :added, :in_posts, :in_counts, :method)
               on conflict (collection_id, day) do update set
                   posts = days.posts + :added,
                   posts_version = days.posts_version + :in_posts,
                   counts_version = days.counts_version + :in_counts
               where not days.is_pruned""",
            method=collection.method,
            collection_id=collection.collection_id,
            day=entry["values"],
            added=entry["counts"] * added_each,
            in_posts=int(in_posts),
            in_counts=int(in_counts),
        )


def find_first_open_day(connection: Connection, collection: Collection) -> date:
    """The last three days are open: they follow new settings and releases. Earlier ones are closed."""
    today = collection.today()
    newest = query(
        connection,
        "select max(day) from days where collection_id = :collection_id and day <= :today",
        collection_id=collection.collection_id,
        today=today,
    ).scalar()
    return (newest or today) - timedelta(OPEN_DAYS - 1)


@dataclass(frozen=True)
class DayState:
    day: date
    posts: int
    method: str
    is_ranked: bool
    is_stale: bool  # its posts or its history have changed since the method ranked it


def list_days(connection: Connection, collection: Collection, method: str | None = None) -> list[DayState]:
    """Return the days that can be analysed, the earliest first, under a method or each under its own."""
    # Versions only rise, so their sum changes whenever one of them does.
    rows = query(
        connection,
        f"""with versions as (
                select day, posts, coalesce(:method, method) as method, is_pruned,
                       counts_version + sum(posts_version) over (
                           order by day range interval '{HISTORY_DAYS} days' preceding) as data_version
                from days where collection_id = :collection_id)
            select v.day, v.posts, v.method, a.ranked_at is not null,
                   a.data_version is distinct from v.data_version
            from versions v
            left join analyses a on (a.collection_id, a.day, a.method) = (:collection_id, v.day, v.method)
            where not v.is_pruned
            order by v.day""",
        collection_id=collection.collection_id,
        method=method,
    )
    return [DayState(*row) for row in rows]


def show_method(connection: Connection, collection: Collection, days: list[date]) -> None:
    """Have the views and pages of these days show the collection's method."""
    query(
        connection,
        """with switched as (
               update days set method = :method
               where collection_id = :collection_id and day = any(:days) and method <> :method returning day)
           update analyses set linked_at = null, published_at = null
           where collection_id = :collection_id and method = :method and day in (select day from switched)""",
        collection_id=collection.collection_id,
        method=collection.method,
        days=days,
    )
