"""What a collection's index pages list: its days, weeks and stories."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from sqlalchemy import Connection

from hottopic.report.content import TOP
from hottopic.report.periods.content import Period
from hottopic.store.collections import Collection
from hottopic.store.queries.clauses import AnyRow
from hottopic.store.queries.days import list_ranked_days
from hottopic.store.queries.stories import list_leading_topics, list_story_ranks, read_stories

NAMES_PER_DAY = 3


@dataclass(frozen=True)
class DayEntry:
    day: date
    posts: int
    is_in_progress: bool
    names: list[str]  # of its leading topics


@dataclass(frozen=True)
class Indexes:
    days: list[DayEntry]  # the latest first
    weeks: dict[Period, list[DayEntry]]
    stories: list[tuple[AnyRow, list[AnyRow]]]  # a row of the view `stories`, and its rank on every day


def load_indexes(connection: Connection, collection: Collection) -> Indexes:
    """Return every ranked day, and every story that was hot in a top ten, the most recently so first."""
    leading = list_leading_topics(connection, collection, TOP)
    names = defaultdict(list)
    for topic in leading:
        names[topic.day].append(topic.name)
    today = collection.today()
    days = [
        DayEntry(row.day, row.posts, row.day >= today, names[row.day][:NAMES_PER_DAY])
        for row in reversed(list_ranked_days(connection, collection, date.min, date.max))
        if row.posts
    ]
    weeks = {week: list(entries) for week, entries in groupby(days, lambda entry: Period.week_of(entry.day))}

    story_ids = list(dict.fromkeys(topic.story_id for topic in leading if topic.story_id))
    stories, ranks = read_stories(connection, story_ids), defaultdict(list)
    for rank in list_story_ranks(connection, story_ids):
        ranks[rank.story_id].append(rank)
    return Indexes(days, weeks, [(stories[story_id], ranks[story_id]) for story_id in story_ids])
