"""Days: what changed in them, and which need analysis."""

from datetime import date, timedelta

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.day import HISTORY_DAYS
from hottopic.store.collections import Collection
from hottopic.store.database import query

OPEN_DAYS = 3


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
            """insert into days values (:collection_id, :day, :added, :in_posts, :in_counts)
               on conflict (collection_id, day) do update set
                   posts = days.posts + :added,
                   posts_version = days.posts_version + :in_posts,
                   counts_version = days.counts_version + :in_counts""",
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


def find_stale_days(connection: Connection, collection: Collection, method: str) -> list[date]:
    """Return the days whose posts or history have changed since the method ranked them."""
    # Versions only rise, so their sum changes whenever one of them does.
    rows = query(
        connection,
        f"""with versions as (
                select day, is_pruned, counts_version + sum(posts_version) over (
                    order by day range interval '{HISTORY_DAYS} days' preceding) as data_version
                from days where collection_id = :collection_id)
            select v.day from versions v
            left join analyses a on (a.collection_id, a.day, a.method) = (:collection_id, v.day, :method)
            where not v.is_pruned and a.data_version is distinct from v.data_version
            order by v.day""",
        collection_id=collection.collection_id,
        method=method,
    )
    return list(rows.scalars())


def list_days(
    connection: Connection, collection: Collection, first: date | None = None, last: date | None = None
) -> dict[date, int]:
    """Return the number of posts of each day that can be analysed, the earliest first."""
    rows = query(
        connection,
        """select day, posts from days
           where collection_id = :collection_id and day between :first and :last and not is_pruned
           order by day""",
        collection_id=collection.collection_id,
        first=first or date.min,
        last=last or date.max,
    )
    return {row.day: row.posts for row in rows}
