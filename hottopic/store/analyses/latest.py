"""Which day is a collection's latest, when a few posts may carry a wrong date."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection, select

from hottopic.store.analyses.tables import days
from hottopic.store.collections import Collection

# Days after a gap are strays if together they hold fewer posts than both of these.
STRAY_POSTS = 50
STRAY_SHARE = 0.1  # of the mean earlier day


def find_latest_day(connection: Connection, collection: Collection, until: date) -> date | None:
    """Return the last day up to `until` that has posts, passing over strays."""
    sizes = connection.execute(
        select(days.c.day, days.c.posts)
        .where(days.c.collection_id == collection.collection_id, days.c.posts > 0)
        .order_by(days.c.day)
    )
    return max(
        (day for day in drop_strays([(day, posts) for day, posts in sizes]) if day <= until), default=None
    )


def drop_strays(sizes: Sequence[tuple[date, int]]) -> list[date]:
    """Return the days, without any tiny runs of days that stand apart at the end. `sizes` is in order."""
    end, posts_in_run = len(sizes), 0
    earlier_posts = sum(posts for _, posts in sizes)
    for place in range(len(sizes) - 1, 0, -1):
        day, posts = sizes[place]
        posts_in_run += posts
        earlier_posts -= posts
        if posts_in_run >= min(STRAY_POSTS, STRAY_SHARE * earlier_posts / place):
            break
        if (day - sizes[place - 1][0]).days > 1:
            end, posts_in_run = place, 0
    return [day for day, _ in sizes[:end]]
