"""The little of a report that a terminal shows, which is much quicker to read than the whole."""

from dataclasses import asdict, dataclass
from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from hottopic.link import LINK_DAYS
from hottopic.report.content import TOP, RunningStory
from hottopic.report.coverage import CoverageReader
from hottopic.report.listing import complete_topics, list_running_stories
from hottopic.report.notices import describe_coverage
from hottopic.report.splits import add_splits
from hottopic.store.collections import Collection
from hottopic.store.queries.days import find_ranked_day, list_ranked_days
from hottopic.store.queries.topics import list_topics


@dataclass(frozen=True)
class Top:
    day: date
    posts: int
    is_in_progress: bool
    has_previous_day: bool  # without one, every topic's status is "new"
    notices: list[str]
    topics: list[dict[str, Any]]  # as `top --json` prints them
    running_stories: list[RunningStory]


def load_top(
    connection: Connection,
    collection: Collection,
    day: date | None,
    limit: int | None = None,
    method: str | None = None,
) -> Top:
    """Return a day's leading topics.

    Parameters
    ----------
    connection : a snapshot, so that all the parts agree.
    collection : whose day it is.
    day : by default the last finished day that has posts, or else the one in progress.
    limit : how many topics. By default the hot ones, up to ten.
    method : one whose analysis is stored beside the current one.
    """
    ranked, zone = find_ranked_day(connection, collection, day, method), ZoneInfo(collection.timezone)
    day = ranked.day
    rows = list_topics(connection, ranked.analysis_id, limit or TOP, only_hot=not limit)
    topics: list[dict[str, Any]] = [
        {"day": day, **topic} for topic in complete_topics(connection, rows, zone)
    ]
    add_splits(connection, collection, topics)
    for topic in topics:
        topic["examples"] = [example.text for example in topic["examples"]]
        topic["sides"] = list(map(asdict, topic["sides"]))
    listed = {row.topic_id for row in rows}
    earlier = list_ranked_days(connection, collection, day - timedelta(LINK_DAYS), day - timedelta(1))
    return Top(
        day=day,
        posts=ranked.posts,
        is_in_progress=day >= collection.today(),
        has_previous_day=bool(earlier),
        notices=describe_coverage(CoverageReader(connection, collection).read({day: ranked.posts})[day]),
        topics=topics,
        running_stories=list_running_stories(connection, ranked, listed, zone),
    )
