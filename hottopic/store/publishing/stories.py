"""Which stories have a page, and what each was written with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, delete, insert, select

from hottopic.store.collections import Collection
from hottopic.store.posts.tables import is_among
from hottopic.store.publishing.tables import story_pages


@dataclass(frozen=True)
class StoryPage:
    story_id: int
    name: str
    posts: int
    days: list[date]
    entry: str  # its row in the lists of stories; kept, so that only changed stories are read and rendered


def list_story_pages(connection: Connection, collection: Collection) -> dict[int, StoryPage]:
    found = select(*story_pages.c["story_id", "name", "posts", "days", "entry"])
    rows = connection.execute(found.where(story_pages.c.collection_id == collection.collection_id))
    return {row.story_id: StoryPage(*row) for row in rows}


def replace_story_pages(
    connection: Connection, collection: Collection, story_ids: Iterable[int], written: Sequence[StoryPage]
) -> None:
    """Forget the pages of these stories, and record those that were written in their place."""
    of_collection = story_pages.c.collection_id == collection.collection_id
    connection.execute(delete(story_pages).where(of_collection, is_among(story_pages.c.story_id, story_ids)))
    if written:
        owner = {"collection_id": collection.collection_id}
        connection.execute(insert(story_pages), [vars(page) | owner for page in written])
