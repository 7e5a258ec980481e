"""`hottopic story`"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated
from zoneinfo import ZoneInfo

from sqlalchemy import Connection
from typer import Argument, Option, Typer

from hottopic.cli import flags
from hottopic.cli.terminal import print_json, print_table, printable
from hottopic.connecting import connect
from hottopic.corrections.making import Corrector
from hottopic.corrections.owners import find_owner
from hottopic.report.publishing import publish_site
from hottopic.report.wording import count
from hottopic.store.collections import select_collections
from hottopic.store.corrections.detected import list_detected_topics
from hottopic.store.corrections.records import Correction, list_corrections
from hottopic.store.database import snapshot, transaction

StoryId = Annotated[
    int, Argument(min=0, max=2**63 - 1, metavar="ID", help="From a report, `top --json` or `search`.")
]
Guard = Annotated[str | None, Option("--collection", metavar="NAME", help="Refuse a story of another one.")]

story = Typer(
    help="Rename, merge or hide a story, or undo that.", no_args_is_help=True, rich_markup_mode=None
)


@story.command()
def rename(
    story_id: StoryId,
    words: Annotated[list[str], Argument(metavar="TEXT", help="The new name.")],
    collection: Guard = None,
) -> None:
    """Give a story your own name, on all its days."""
    with _correcting(story_id, collection) as corrector:
        corrector.rename(story_id, " ".join(words))
        renamed = corrector.find_story(story_id)
    print(f"Story {renamed.story_id} is now called “{renamed.name}”.")


@story.command()
def merge(story_id: StoryId, other_id: StoryId, collection: Guard = None) -> None:
    """Make one story of two. It keeps the first id."""
    with _correcting(story_id, collection) as corrector:
        names = [_name_story(corrector, each) for each in (story_id, other_id)]
        corrector.merge(story_id, other_id)
        merged = corrector.find_story(story_id)
    print(f"{names[0]} and {names[1]} are now story {merged.story_id}.")


@story.command()
def hide(story_id: StoryId, collection: Guard = None) -> None:
    """Leave a story out of all rankings, pages and alerts. Its posts stay."""
    with _correcting(story_id, collection) as corrector:
        name = _name_story(corrector, story_id)
        corrector.hide(story_id)
    print(f"{name} is hidden. To show it again: hottopic story undo {story_id}")


@story.command()
def undo(story_id: StoryId, collection: Guard = None) -> None:
    """Take back a story's latest correction."""
    with _correcting(story_id, collection) as corrector:
        undone = corrector.undo(story_id)
        left = len(corrector.list_corrections(story_id))
    print(f"Undone: {_spell_command(undone)}")
    if left:
        print(f"Story {story_id} still has {count(left, 'correction')}.")


@story.command("list")
def list_all(collection: flags.OneOrAllCollections = None, as_json: flags.AsJson = False) -> None:
    """List the corrections, with the stories that each holds for now."""
    connect()
    with snapshot() as connection:
        made = [
            (each, correction, _name_detected(connection, correction.story_ids))
            for each in select_collections(connection, collection)
            for correction in list_corrections(connection, each.collection_id)
        ]
    if as_json:
        print_json([{"collection": each.name, **asdict(correction)} for each, correction, _ in made])
    elif not made:
        print("No story has been corrected.")
    else:
        rows = (
            [
                each.name,
                f"{correction.made_at.astimezone(ZoneInfo(each.timezone)):%Y-%m-%d %H:%M}",
                _spell_command(correction),
                "; ".join(f"{story_id} {name}" for story_id, name in names.items()) or "no story at present",
            ]
            for each, correction, names in made
        )
        print_table(["Collection", "Made", "Correction", "Holds for"], rows)


@contextmanager
def _correcting(story_id: int, collection: str | None) -> Iterator[Corrector]:
    """Make a change in one transaction, and then write the pages that it has made stale."""
    connect()
    with transaction() as connection:
        owner = find_owner(connection, story_id, collection)
        yield Corrector(connection, owner)
    publish_site(owner.name)


def _name_detected(connection: Connection, story_ids: Iterable[int]) -> dict[int, str]:
    """Return the name that the detector gave each story on its biggest day."""
    topics = sorted(list_detected_topics(connection, story_ids), key=lambda topic: -topic.posts)
    names: dict[int, str] = {}
    for topic in topics:
        names.setdefault(topic.story_id, topic.name)
    return names


def _name_story(corrector: Corrector, story_id: int) -> str:
    found = corrector.find_story(story_id)
    name = found.name or next(iter(_name_detected(corrector.connection, found.members).values()))
    return f"“{printable(name)}”"


def _spell_command(correction: Correction) -> str:
    name = [f"“{correction.name}”"] if correction.name else []
    return " ".join([correction.kind, *map(str, correction.given_ids), *name])
