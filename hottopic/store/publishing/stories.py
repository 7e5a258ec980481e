"""Which stories have a page, and what each was written with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.publishing.tables import story_pages

_LATEST_FIRST = story_pages.c.last_day.desc(), story_pages.c.posts.desc(), story_pages.c.story_id
_BIGGEST_FIRST = story_pages.c.posts.desc(), story_pages.c.story_id


@dataclass(frozen=True)
class StoryPage:
    story_id: int
    name: str
    posts: int
    days: list[date]


def list_paged_stories(connection: Connection, collection: Collection) -> dict[date, list[int]]:
    """Return the ids of the stories that have a page, by the first day of the month in which they began."""
    found = select(story_pages.c.first_day, func.array_agg(story_pages.c.story_id)).where(_is_of(collection))
    by_month: dict[date, list[int]] = {}
    for day, story_ids in connection.execute(found.group_by(story_pages.c.first_day)):
        by_month.setdefault(day.replace(day=1), []).extend(story_ids)
    return by_month


def list_stories_written_with(connection: Connection, collection: Collection, days: set[date]) -> set[int]:
    """Return the stories whose pages show any of these days."""
    found = select(story_pages.c.story_id).where(
        _is_of(collection),
        story_pages.c.last_day >= min(days, default=date.max),
        story_pages.c.days.overlap(list(days)),
    )
    return set(connection.scalars(found))


def read_story_pages(
    connection: Connection, collection: Collection, story_ids: Iterable[int]
) -> dict[int, StoryPage]:
    found = select(*story_pages.c["story_id", "name", "posts", "days"])
    rows = connection.execute(found.where(_is_of(collection), is_among(story_pages.c.story_id, story_ids)))
    return {row.story_id: StoryPage(*row) for row in rows}


def replace_story_pages(
    connection: Connection,
    collection: Collection,
    story_ids: Iterable[int],
    written: Sequence[tuple[StoryPage, str]],
) -> None:
    """Forget the pages of these stories, and record those written in their place, each with its entry.

    An entry is the story's row in the lists of stories. It is kept so that only changed stories are rendered.
    """
    connection.execute(
        delete(story_pages).where(_is_of(collection), is_among(story_pages.c.story_id, story_ids))
    )
    rows = [
        vars(page) | {"entry": entry, "first_day": page.days[0], "last_day": page.days[-1]}
        for page, entry in written
    ]
    if rows:
        connection.execute(insert(story_pages).values(collection_id=collection.collection_id), rows)


def list_leading_entries(
    connection: Connection, collection: Collection, is_by_size: bool, limit: int
) -> list[str]:
    """Return the entries of the biggest stories, or of the latest."""
    found = select(story_pages.c.entry).where(_is_of(collection)).limit(limit)
    return list(connection.scalars(found.order_by(*_BIGGEST_FIRST if is_by_size else _LATEST_FIRST)))


def list_entries_begun(connection: Connection, collection: Collection, first: date, last: date) -> list[str]:
    """Return the entries of the stories that began on these days, the biggest first."""
    found = select(story_pages.c.entry).where(
        _is_of(collection), story_pages.c.first_day.between(first, last)
    )
    return list(connection.scalars(found.order_by(*_BIGGEST_FIRST)))


def _is_of(collection: Collection) -> ColumnElement[bool]:
    return story_pages.c.collection_id == collection.collection_id
