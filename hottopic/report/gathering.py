"""Building a day's report from the store's rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from hottopic.authors import count_voices
from hottopic.link import LINK_DAYS
from hottopic.report.alerts import show_stored_alerts
from hottopic.report.content import MAX_TOPICS, MIN_HISTORY_DAYS, TOP, Departure, Report, StoryDay, Topic
from hottopic.report.coverage import read_coverage, read_hours
from hottopic.report.listing import build, complete_topics, list_running_stories
from hottopic.report.silences import HOUR
from hottopic.report.splits import add_splits, read_story_splits
from hottopic.store.alerts.raised import list_alerts
from hottopic.store.collections import Collection
from hottopic.store.crawls.local_days import find_start
from hottopic.store.queries.clauses import AnyRow
from hottopic.store.queries.days import list_ranked_days, read_totals, sample_decision_graph
from hottopic.store.queries.stories import list_story_days, read_stories
from hottopic.store.queries.topics import list_topic_hours, list_topics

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
    week = {row.day: row for row in list_ranked_days(connection, collection, day - timedelta(LINK_DAYS), day)}
    return _ReportReader(connection, collection, week).read(limit) if day in week else None


class _ReportReader:
    def __init__(self, connection: Connection, collection: Collection, week: dict[date, AnyRow]) -> None:
        self.connection, self.collection, self.week = connection, collection, week
        *self.earlier_days, self.day = week
        self.previous_day = max(self.earlier_days, default=None)
        self.ranked = week[self.day]
        self.zone = ZoneInfo(collection.timezone)
        self.start, self.end = (
            find_start(collection, self.day),
            find_start(collection, self.day + timedelta(1)),
        )
        self.hour_count = -(
            (self.start - self.end) // HOUR
        )  # rounded up, since clocks can change by half an hour

    def read(self, limit: int | None) -> Report:
        connection, analysis_id = self.connection, self.ranked.analysis_id
        totals = read_totals(connection, self.collection, self.day, analysis_id)
        hours = read_hours(connection, self.collection, self.day)[self.day]
        topics = self.read_topics(limit, has_usual_rates=totals.history_days >= MIN_HISTORY_DAYS)
        top_ten = {topic.topic_id for topic in topics[:TOP]}
        return Report(
            **vars(read_coverage(connection, self.collection, self.day, self.ranked.posts, hours)),
            **totals._asdict(),
            collection=self.collection.name,
            timezone=self.collection.timezone,
            method=self.ranked.method,
            is_in_progress=self.day >= self.collection.today(),
            is_pruned=self.ranked.is_pruned,
            authors=self.ranked.authors,
            earlier_days=self.earlier_days,
            hours=[(self.start + number * HOUR).astimezone(self.zone) for number in range(self.hour_count)],
            posts_by_hour=self.spread_over_hours(hours),
            topics=topics,
            running_stories=list_running_stories(connection, self.ranked, top_ten, self.zone),
            departures=self.read_departures(topics),
            alerts=show_stored_alerts(
                connection, self.collection, list_alerts(connection, self.collection, self.start, self.end)
            ),
            decision_graph=sample_decision_graph(connection, analysis_id, GRAPH_PEAKS, GRAPH_OTHERS),
            comparisons=read_story_splits(connection, self.collection, self.day, self.day)[1],
        )

    def spread_over_hours(self, hours: Iterable[Any]) -> list[int]:
        posts = {(hour.hour - self.start) // HOUR: hour.posts for hour in hours}
        return [posts.get(number, 0) for number in range(self.hour_count)]

    def read_topics(self, limit: int | None, has_usual_rates: bool) -> list[Topic]:
        rows = list_topics(self.connection, self.ranked.analysis_id, limit or MAX_TOPICS, only_hot=not limit)
        hours = defaultdict(list)
        for hour in list_topic_hours(self.connection, (row.topic_id for row in rows), self.start):
            hours[hour.topic_id].append(hour)
        stories = self.read_story_days([row.story_id for row in rows])
        topics = complete_topics(self.connection, rows, self.zone)
        add_splits(self.connection, self.collection, topics)
        for topic in topics:
            story = stories[topic["story_id"]]
            topic |= {
                "previous_rank": next((each.rank for each in story if each.day == self.previous_day), None),
                "lift": topic["lift"] if has_usual_rates else None,
                "posts_by_hour": self.spread_over_hours(hours[topic["topic_id"]]),
                "story": story,
                "examples": topic["examples"][:EXAMPLES_SHOWN],
            }
        return [build(Topic, topic) for topic in topics]

    def read_story_days(self, story_ids: Sequence[int | None]) -> dict[int | None, list[StoryDay]]:
        stories: dict[int | None, list[StoryDay]] = defaultdict(list)
        for topic in list_story_days(self.connection, story_ids, min(self.week), self.day):
            if whole := self.week.get(topic.day):
                voices = count_voices(topic.authors, topic.posts, whole.authors)
                all_voices = count_voices(whole.authors, whole.posts, whole.authors)
                share = min(1, float(voices / max(all_voices, 1)))
                stories[topic.story_id].append(StoryDay(topic.day, topic.rank, topic.posts, share))
        return stories

    def read_departures(self, topics: list[Topic]) -> list[Departure]:
        # Until the day's topics have their stories, every story would seem to have left.
        if self.previous_day is None or not self.ranked.is_linked:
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
