"""Reading a window that is not a day: the posts between two moments, and the history before them."""

from datetime import date, datetime, timedelta

import pyarrow as pa
from sqlalchemy import Connection, func, select

from hottopic.posts import sort_posts
from hottopic.preprocess.terms import TermCounts
from hottopic.store.analyses.tables import of_day
from hottopic.store.analyses.term_counts import list_history, load_history
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection
from hottopic.store.posts.loading import STORED_SCHEMA
from hottopic.store.posts.tables import stored_posts


def load_span(connection: Connection, collection: Collection, after: datetime, until: datetime) -> pa.Table:
    """Return the posts with a time of day in the span, in the order that the stages expect."""
    # The index begins with the day. One more on each side covers every time zone.
    first = after.date() - timedelta(1)
    days = [first + timedelta(offset) for offset in range((until.date() - first).days + 2)]
    source = """stored_posts where day = any(%(days)s) and collection_id = %(collection_id)s
                and created_at > %(after)s and created_at <= %(until)s and not is_date_only"""
    values = {"days": days, "collection_id": collection.collection_id, "after": after, "until": until}
    return sort_posts(copy_out(connection, STORED_SCHEMA, source, **values))


def load_days_before(
    connection: Connection, collection: Collection, day: date, limit: int
) -> list[TermCounts]:
    """Return the term counts of the last `limit` days with posts in a day's history, the oldest first."""
    with_posts = [each for each in list_history(connection, collection, day) if each.posts]
    return load_history(connection, collection, with_posts[max(len(with_posts) - limit, 0) :])


def find_last_time(connection: Connection, collection: Collection, day: date) -> datetime | None:
    """Return when the day's last post with a time of day was made."""
    timed = of_day(stored_posts, collection, day) & ~stored_posts.c.is_date_only
    return connection.scalar(select(func.max(stored_posts.c.created_at)).where(timed))
