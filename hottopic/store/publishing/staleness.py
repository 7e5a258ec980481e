"""Marking pages to be written again."""

from datetime import date

from sqlalchemy import Connection, update

from hottopic.store.analyses.tables import analyses
from hottopic.store.collections import Collection


def mark_pages_stale(
    connection: Connection, collection: Collection, first: date = date.min, last: date = date.max
) -> None:
    """Have the next run write the pages of these days again; by default, those of all days."""
    of_days = (analyses.c.collection_id == collection.collection_id) & analyses.c.day.between(first, last)
    connection.execute(update(analyses).where(of_days).values(published_at=None))
