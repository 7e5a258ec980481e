"""Removing the days that have lost their last post."""

from datetime import timedelta

from sqlalchemy import Connection, delete, select, update

from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.store.analyses.steps import EVERY_METHOD
from hottopic.store.analyses.tables import analyses, days, of_day, steps
from hottopic.store.collections import Collection
from hottopic.store.corrections.applying import corrections_lifted
from hottopic.store.posts.per_post_rows import drop_per_post_rows
from hottopic.store.publishing.staleness import mark_pages_stale


def drop_empty_days(connection: Connection, collection: Collection) -> None:
    """Delete each empty day with its analyses."""
    of_collection = {"collection_id": collection.collection_id}
    empty = select(days.c.day, days.c.posts_version).filter_by(posts=0, is_pruned=False, **of_collection)
    for day, version in connection.execute(empty.order_by(days.c.day)).all():
        with corrections_lifted(connection, collection, day):
            drop_per_post_rows(connection, collection, day)
            connection.execute(delete(days).where(of_day(days, collection, day)))
        # The following days had it in their history. A day is stale while its data_version lags behind the
        # sum of versions, so taking this one out of both leaves each day as stale or as fresh as it was.
        last = day + timedelta(HISTORY_DAYS)
        following = update(analyses).filter_by(**of_collection).where(analyses.c.day.between(day, last))
        connection.execute(following.values(data_version=analyses.c.data_version - version))
        # If the day gets posts again its versions begin at 1, and an old fingerprint could match by chance.
        read_history = delete(steps).filter_by(**of_collection).where(steps.c.method != EVERY_METHOD)
        connection.execute(read_history.where(steps.c.day.between(day, last)))
        mark_pages_stale(connection, collection, day, last)
