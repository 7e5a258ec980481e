"""Which days are open, and which need analysis."""

from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import Connection, func, select, update

from hottopic.config.day_counts import HISTORY_DAYS, OPEN_DAYS
from hottopic.store.analyses.latest import find_latest_day
from hottopic.store.analyses.tables import analyses, days, of_day
from hottopic.store.collections import Collection


def find_first_open_day(connection: Connection, collection: Collection) -> date:
    """The latest days are open: they follow new settings and releases. Earlier ones are closed."""
    today = collection.today()
    return (find_latest_day(connection, collection, today) or today) - timedelta(OPEN_DAYS - 1)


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
    with_history = func.sum(days.c.posts_version).over(
        order_by=days.c.day - date.min, range_=(-HISTORY_DAYS, 0)
    )
    versions = (
        select(days, (days.c.counts_version + with_history).label("data_version"))
        .where(days.c.collection_id == collection.collection_id)
        .subquery()
    )
    chosen = func.coalesce(method, versions.c.method)
    is_stale = analyses.c.data_version.is_distinct_from(versions.c.data_version)
    rows = connection.execute(
        select(versions.c.day, versions.c.posts, chosen, analyses.c.ranked_at.is_not(None), is_stale)
        .outerjoin(analyses, of_day(analyses, collection, versions.c.day) & (analyses.c.method == chosen))
        .where(~versions.c.is_pruned)
        .order_by(versions.c.day)
    )
    return [DayState(*row) for row in rows]


def show_method(connection: Connection, collection: Collection, chosen: list[date] | None = None) -> None:
    """Have the views and pages of these days, or of all, show the collection's method."""
    switch = update(days).where(
        days.c.collection_id == collection.collection_id, days.c.method != collection.method
    )
    if chosen is not None:
        switch = switch.where(days.c.day.in_(chosen))
    switched = connection.scalars(switch.values(method=collection.method).returning(days.c.day)).all()
    # Linking a day again also has its page written again.
    connection.execute(
        update(analyses)
        .where(analyses.c.collection_id == collection.collection_id, analyses.c.method == collection.method)
        .where(analyses.c.day.in_(switched))
        .values(linked_at=None)
    )
