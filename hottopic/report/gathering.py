"""Building a day's report from the store's rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from hottopic.authors import count_voices
from hottopic.link import LINK_DAYS
from hottopic.report.alerts import show_stored_alerts
from hottopic.report.content import (
    MAX_TOPICS,
    MIN_HISTORY_DAYS,
    TOP,
    Coverage,
    Departure,
    Report,
    ShownAlert,
    StoryDay,
    Topic,
)
from hottopic.report.coverage import CoverageReader
from hottopic.report.hours import list_hour_starts
from hottopic.report.listing import build, complete_topics, list_running_stories
from hottopic.report.silences import HOUR, Hour
from hottopic.report.splits import add_splits, compare_day
from hottopic.store.alerts.raised import list_alerts
from hottopic.store.collections import Collection
from hottopic.store.crawls.local_days import find_start
from hottopic.store.queries.clauses import AnyRow
from hottopic.store.queries.days import list_ranked_days, read_totals, sample_decision_graph
from hottopic.store.queries.stories import list_story_days, read_stories
from hottopic.store.queries.topics import list_topic_hours, list_topics, read_drawn_hours

DAYS_AT_ONCE = 32
EXAMPLES_SHOWN = 3
GRAPH_PEAKS = 200
GRAPH_OTHERS = 1300


def load_report(
    connection: Connection, collection: Collection, day: date, limit: int | None = None
) -> Report | None:
    """Return a day's report, or None if the day is not ranked.

    Parameters
    ----------
    connection : a snapshot, so that all the parts agree.
    collection : whose day it is.
    day : the day.
    limit : how many topics. By default the hot ones, up to MAX_TOPICS.
    """
    return next(load_reports(CoverageReader(connection, collection), [day], limit), None)


def load_reports(
    coverage: CoverageReader, days: Iterable[date], limit: int | None = None
) -> Iterator[Report]:
    """Yield the reports of those days that are ranked, in order, from the snapshot that `coverage` reads.

    Days near each other share their queries, which are nearly all that a small day costs.
    """
    connection, collection = coverage.connection, coverage.collection
    for _, group in groupby(sorted(days), lambda day: day.toordinal() // DAYS_AT_ONCE):
        near = list(group)
        rows = list_ranked_days(connection, collection, near[0] - timedelta(LINK_DAYS), near[-1])
        wanted = {row.day: row for row in rows if row.day in near}
        totals = read_totals(connection, collection, (row.analysis_id for row in rows))
        missing = coverage.read({day: row.posts for day, row in wanted.items()})
        hours = coverage.read_hours(wanted.keys())
        span = find_start(collection, near[0]), find_start(collection, near[-1] + timedelta(1))
        alerts = show_stored_alerts(connection, collection, list_alerts(connection, collection, *span))
        for day in wanted:
            week = {row.day: row for row in rows if 0 <= (day - row.day).days <= LINK_DAYS}
            own_alerts = [alert for alert in alerts if alert.at.date() == day]
            yield _ReportReader(connection, collection, week, totals).read(
                missing[day], hours[day], own_alerts, limit
            )


class _ReportReader:
    """Reads the report of one day.

    Parameters
    ----------
    week : the rows of `list_ranked_days` for the day, which comes last, and for the week before it.
    totals : the rows of `read_totals` for at least those days.
    """

    def __init__(
        self,
        connection: Connection,
        collection: Collection,
        week: dict[date, AnyRow],
        totals: dict[date, AnyRow],
    ) -> None:
        self.connection, self.collection, self.week, self.totals = connection, collection, week, totals
        *self.earlier_days, self.day = week
        self.previous_day = max(self.earlier_days, default=None)
        self.ranked = week[self.day]
        self.zone = ZoneInfo(collection.timezone)
        self.start = find_start(collection, self.day)
        self.hour_starts = list_hour_starts(collection, self.day)

    def read(
        self, coverage: Coverage, hours: list[Hour], alerts: list[ShownAlert], limit: int | None
    ) -> Report:
        connection, totals = self.connection, self.totals[self.day]
        topics, running = [], []
        if totals.all_topics:
            topics = self.read_topics(limit, has_usual_rates=totals.history_days >= MIN_HISTORY_DAYS)
            top_ten = {topic.topic_id for topic in topics[:TOP]}
            running = list_running_stories(connection, self.ranked, top_ten, self.zone)
        graph = []
        if totals.has_graph:
            graph = sample_decision_graph(connection, self.ranked.analysis_id, GRAPH_PEAKS, GRAPH_OTHERS)
        values = {
            "collection": self.collection.name,
            "timezone": self.collection.timezone,
            "is_in_progress": self.day >= self.collection.today(),
            "earlier_days": self.earlier_days,
            "hours": self.hour_starts,
            "posts_by_hour": self.spread_over_hours(hours),
            "topics": topics,
            "running_stories": running,
            "departures": self.read_departures(topics),
            "alerts": alerts,
            "decision_graph": graph,
            "comparisons": compare_day(connection, self.collection, self.day),
        }
        return build(Report, self.ranked._asdict() | totals._asdict() | vars(coverage) | values)

    def spread_over_hours(self, hours: Iterable[Any]) -> list[int]:
        posts = {(hour.hour - self.start) // HOUR: hour.posts for hour in hours}
        return [posts.get(number, 0) for number in range(len(self.hour_starts))]

    def read_topics(self, limit: int | None, has_usual_rates: bool) -> list[Topic]:
        rows = list_topics(self.connection, self.ranked.analysis_id, limit or MAX_TOPICS, only_hot=not limit)
        if not rows:
            return []
        hours = self.read_topic_hours({row.topic_id for row in rows})
        stories = self.read_story_days([row.story_id for row in rows])
        topics = complete_topics(self.connection, rows, self.zone)
        add_splits(self.connection, self.collection, topics)
        for topic in topics:
            story = stories[topic["story_id"]]
            topic |= {
                "previous_rank": next((each.rank for each in story if each.day == self.previous_day), None),
                "lift": topic["lift"] if has_usual_rates else None,
                "posts_by_hour": hours[topic["topic_id"]],
                "story": story,
                "examples": topic["examples"][:EXAMPLES_SHOWN],
            }
        return [build(Topic, topic) for topic in topics]

    def read_topic_hours(self, topic_ids: set[int]) -> dict[int, list[int]]:
        drawn = read_drawn_hours(self.connection, topic_ids)  # which spares a look at each post
        hours = {topic_id: posts[: len(self.hour_starts)] for topic_id, posts in drawn.items()}
        if others := topic_ids - drawn.keys():
            rows = defaultdict(list)
            for row in list_topic_hours(self.connection, others, self.start):
                rows[row.topic_id].append(row)
            hours |= {topic_id: self.spread_over_hours(rows[topic_id]) for topic_id in others}
        return hours

    def read_story_days(self, story_ids: Sequence[int | None]) -> dict[int | None, list[StoryDay]]:
        stories: dict[int | None, list[StoryDay]] = defaultdict(list)
        for topic in list_story_days(self.connection, story_ids, min(self.week), self.day):
            if whole := self.week.get(topic.day):
                voices = count_voices(topic.authors, topic.posts, whole.authors)
                all_voices = count_voices(whole.authors, whole.posts, whole.authors)
                share = min(1, float(voices / max(all_voices, 1)))
                stories[topic.story_id].append(
                    StoryDay(topic.day, topic.rank, topic.name, topic.posts, share)
                )
        return stories

    def read_departures(self, topics: list[Topic]) -> list[Departure]:
        # Until the day's topics have their stories, every story would seem to have left.
        if self.previous_day is None or not (
            self.ranked.is_linked and self.totals[self.previous_day].hot_topics
        ):
            return []
        before = list_topics(self.connection, self.week[self.previous_day].analysis_id, TOP, only_hot=True)
        before = [topic for topic in before if topic.rank <= TOP and not topic.is_promotion]
        story_ids = [topic.story_id for topic in before]
        today = {row.story_id: row for row in list_story_days(self.connection, story_ids, self.day, self.day)}
        staying = {story_id for story_id, topic in today.items() if topic.is_hot and topic.rank <= TOP}
        staying |= {topic.story_id for topic in topics[:TOP]}
        stories = read_stories(self.connection, story_ids)
        return [
            Departure(
                story.story_id,
                story.name,
                story.title,
                previous_rank=topic.rank,
                rank=now.rank if (now := today.get(story.story_id)) else None,
                posts=now.posts if now else None,
            )
            for topic in before
            if topic.story_id not in staying and (story := stories.get(topic.story_id))
        ]
