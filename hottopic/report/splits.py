"""Reading the splits and comparisons that a report shows, and limiting a report to one value."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any

from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.link import LINK_DAYS
from hottopic.report.comparing import Comparison, compare_groups
from hottopic.report.split_wording import shorten_value
from hottopic.splits import Part, Tally, list_parts
from hottopic.store.collections import Collection
from hottopic.store.queries.stories import list_story_days, read_story_names
from hottopic.store.splits.counting import tally_days, tally_stories, tally_topics
from hottopic.store.splits.narrowing import narrow

CHOICES_NAMED = 12


def add_splits(connection: Connection, collection: Collection, topics: Sequence[dict[str, Any]]) -> None:
    """Give each topic its `splits`."""
    tallies = tally_topics(connection, (topic["topic_id"] for topic in topics), collection.split_by)
    parts = list_parts(tallies, collection.split_by)
    for topic in topics:
        topic["splits"] = parts[topic["topic_id"]]


def split_stories(
    connection: Connection, collection: Collection, story_of: Mapping[int, int]
) -> tuple[dict[int, list[Part]], dict[int, list[Part]]]:
    """Return the splits of some topics, and of the stories that they make up. `story_of` is by topic."""
    tallies = tally_topics(connection, story_of, collection.split_by)
    sums: Counter[tuple[int, str, str]] = Counter()
    for tally in tallies:
        sums[story_of[tally.owner], tally.field, tally.value] += tally.posts
    by_story = [Tally(*key, posts) for key, posts in sums.items()]
    return list_parts(tallies, collection.split_by), list_parts(by_story, collection.split_by)


def split_period(
    connection: Connection, collection: Collection, first: date, last: date
) -> tuple[dict[int, list[Part]], list[Comparison]]:
    """Return each story's split over these days, and the comparison of the groups."""
    fields = collection.split_by
    by_story = tally_stories(connection, collection, first, last, fields)
    totals = tally_days(connection, collection, first, last, fields)
    comparisons = compare_groups(fields, totals, by_story, partial(read_story_names, connection))
    return list_parts(by_story, fields), comparisons


def compare_day(connection: Connection, collection: Collection, day: date) -> list[Comparison]:
    """Return the comparison of a day's groups. A story goes by its topic's name, as in that day's ranking."""

    def name_topics(story_ids: list[int]) -> dict[int, str]:
        return {topic.story_id: topic.name for topic in list_story_days(connection, story_ids, day, day)}

    fields = collection.split_by
    by_story = tally_stories(connection, collection, day, day, fields)
    return compare_groups(fields, tally_days(connection, collection, day, day, fields), by_story, name_topics)


def find_values(
    connection: Connection, collection: Collection, only: str, first: date, last: date
) -> tuple[str, list[str]]:
    """Return the column that COLUMN=VALUE names, and the value as these days' posts spell it in any case."""
    name, _, wanted = (part.strip() for part in only.partition("="))
    if not (name and wanted):
        raise HottopicError(f"--only: write {only!r} as COLUMN=VALUE, for example airline=United.")
    tallies = sorted(tally_days(connection, collection, first, last, None), key=lambda each: -each.posts)
    when = f"on {first}" if first == last else f"from {first} to {last}"
    fields = sorted({each.field for each in tallies}, key=lambda field: (field != name, field))
    if (field := next((each for each in fields if each.casefold() == name.casefold()), None)) is None:
        advice = _offer(fields) if fields else f"Import the file again with: --keep {name}"
        raise HottopicError(f"No stored post {when} has a kept column {name!r}. {advice}")
    values = [each.value for each in tallies if each.field == field]
    if not (found := [value for value in values if value.casefold() == wanted.casefold()]):
        raise HottopicError(f"No stored post {when} has {field} = {wanted!r}. {_offer(values)}")
    return field, found


def limit_to_value(
    connection: Connection, collection: Collection, only: str, first: date, last: date
) -> tuple[Collection, str]:
    """Narrow a `narrowable_snapshot` for a report of these days.

    Returns the collection without that column in its `split_by`, and a notice for the reader.
    """
    field, values = find_values(connection, collection, only, first, last)
    # A report looks back over a week, or over a period as long as its own.
    looks_back = max(timedelta(LINK_DAYS), last - first + timedelta(1))
    narrow(connection, collection, first - looks_back, last, field, values)
    others = [each for each in collection.split_by if each != field]
    return replace(collection, split_by=others), describe_limit(field, values)


def describe_limit(field: str, values: list[str]) -> str:
    return f"Only posts with {shorten_value(field)} = {shorten_value(values[0])} are counted."


def _offer(choices: Iterable[str]) -> str:
    named = [shorten_value(choice) for choice in choices]
    return f"Choose from: {', '.join(named[:CHOICES_NAMED])}{', ...' if named[CHOICES_NAMED:] else '.'}"
