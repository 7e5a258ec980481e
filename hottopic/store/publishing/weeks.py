"""Which weeks have a page, and what each was written with."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import starmap

from sqlalchemy import Connection, delete, insert, select

from hottopic.store.collections import Collection
from hottopic.store.publishing.tables import week_pages


@dataclass(frozen=True)
class WeekPage:
    monday: date
    is_in_progress: bool
    story_ids: list[int]  # those that it lists


def list_week_pages(connection: Connection, collection: Collection) -> list[WeekPage]:
    found = select(*week_pages.c["monday", "is_in_progress", "story_ids"])
    found = found.where(week_pages.c.collection_id == collection.collection_id)
    return list(starmap(WeekPage, connection.execute(found)))


def replace_week_pages(
    connection: Connection, collection: Collection, mondays: Iterable[date], written: Iterable[WeekPage]
) -> None:
    """Forget the pages of these Mondays, and record those that were written in their place."""
    of_collection = week_pages.c.collection_id == collection.collection_id
    connection.execute(delete(week_pages).where(of_collection, week_pages.c.monday.in_(mondays)))
    for page in written:
        connection.execute(insert(week_pages).values(collection_id=collection.collection_id, **vars(page)))
