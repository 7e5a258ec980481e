"""What a collection's index pages list: its days and weeks."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from sqlalchemy import Connection

from hottopic.report.periods.content import Period
from hottopic.store.collections import Collection
from hottopic.store.queries.clauses import AnyRow
from hottopic.store.queries.days import list_ranked_days
from hottopic.store.queries.stories import list_leading_topics

NAMES_PER_DAY = 3


@dataclass(frozen=True)
class DayEntry:
    day: date
    posts: int
    is_in_progress: bool
    topics: list[AnyRow]  # the `name` and `story_id` of its leading ones


@dataclass(frozen=True)
class Indexes:
    days: list[DayEntry]  # the latest first
    weeks: dict[Period, list[DayEntry]]


def load_indexes(connection: Connection, collection: Collection) -> Indexes:
    """Return every ranked day and every week."""
    leading = list_leading_topics(connection, collection, NAMES_PER_DAY)
    by_day = defaultdict(list)
    for topic in leading:
        by_day[topic.day].append(topic)
    today = collection.today()
    days = [
        DayEntry(row.day, row.posts, row.day >= today, by_day[row.day])
        for row in reversed(list_ranked_days(connection, collection, date.min, date.max))
        if row.posts
    ]
    weeks = {week: list(entries) for week, entries in groupby(days, lambda entry: Period.week_of(entry.day))}
    return Indexes(days, weeks)
