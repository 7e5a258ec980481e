"""Which collection a story's id belongs to, even if the story has been hidden or merged."""

from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.store.collections import Collection, list_collections
from hottopic.store.corrections.detected import find_collection_id


def find_owner(connection: Connection, story_id: int, expected: str | None = None) -> Collection:
    """Return the collection that has the story or a correction of it. Refuse any but the `expected` one."""
    collection_id = find_collection_id(connection, story_id)
    owner = next((each for each in list_collections(connection) if each.collection_id == collection_id), None)
    if owner is None:
        raise refuse_id(story_id)
    if expected not in (None, owner.name):
        raise HottopicError(f"Story {story_id} is in {owner.name!r}, not in {expected!r}.")
    return owner


def refuse_id(story_id: int) -> HottopicError:
    return HottopicError(f"There is no story {story_id}. Find one with: hottopic search WORDS")
