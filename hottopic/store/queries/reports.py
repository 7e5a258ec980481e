"""Gathering a day's report. The caller holds a snapshot, so that all its parts agree."""

from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from hottopic.link import LINK_DAYS
from hottopic.report.content import (
    MOST_TOPICS,
    TOP,
    USUAL_RATE_DAYS,
    Departure,
    Example,
    Gap,
    Report,
    StoryDay,
    Topic,
)
from hottopic.store.collections import Collection
from hottopic.store.crawls.gaps import list_gaps
from hottopic.store.database import query
from hottopic.window import HISTORY_DAYS

# What a share is counted in, for topics t, analyses a and days d. One account's day counts its posts.
VOICES = """case when a.authors > 1 then t.authors else t.posts end as voices,
            case when a.authors > 1 then a.authors else greatest(d.posts, 1) end as day_voices"""
EXAMPLES_SHOWN = 3
GRAPH_PEAKS = 200
GRAPH_SAMPLE = 1300
HOUR = timedelta(hours=1)


def load_report(
    connection: Connection, collection: Collection, day: date, limit: int | None = None
) -> Report | None:
    """Return the report of a ranked day, with `limit` topics or else the hot ones, but at least ten."""
    query(connection, "set local jit = off")  # compiling takes longer than these queries do
    week = query(
        connection,
        f"""select analysis_id, day from current_analyses
            where collection_id = :collection_id and ranked_at notnull
              and day between cast(:day as date) - {LINK_DAYS} and :day order by day""",
        collection_id=collection.collection_id,
        day=day,
    ).all()
    if not week or week[-1].day != day:
        return None
    return _ReportReader(connection, collection, {row.day: row.analysis_id for row in week}).read(limit)


class _ReportReader:
    def __init__(self, connection: Connection, collection: Collection, week: dict[date, int]) -> None:
        self.connection, self.collection, self.week = connection, collection, week
        *self.earlier_days, self.day = week
        self.previous_day = max(self.earlier_days, default=None)
        self.zone = ZoneInfo(collection.timezone)
        self.start, end = (
            datetime.combine(self.day + timedelta(days), time(), self.zone).astimezone(UTC) for days in (0, 1)
        )
        self.hours = [
            (self.start + n * HOUR).astimezone(self.zone) for n in range(-((self.start - end) // HOUR))
        ]

    def ask(self, sql: str, **values: object) -> list[Any]:
        of_day = {"collection_id": self.collection.collection_id, "day": self.day, "start": self.start}
        return list(query(self.connection, sql, analysis_id=self.week[self.day], **of_day, **values))

    def read(self, limit: int | None) -> Report:
        # Posts that came after the ranking are in `days`, but not in `day_terms`.
        (totals,) = self.ask(
            f"""select a.method, a.authors, d.is_pruned, coalesce(w.posts, d.posts) as posts, sums.*,
                    (select count(*) from days where collection_id = :collection_id and posts > 0
                     and day between a.day - {HISTORY_DAYS} and a.day - 1) as history_days
                from analyses a join days d using (collection_id, day)
                left join day_terms w using (collection_id, day), (
                    select coalesce(sum(posts), 0) as posts_in_topics, count(*) as all_topics,
                           count(*) filter (where is_hot) as hot_topics
                    from topics where analysis_id = :analysis_id) sums
                where analysis_id = :analysis_id"""
        )
        gaps = [
            Gap(
                gap.source, gap.starts_at.astimezone(self.zone), gap.ends_at.astimezone(self.zone), gap.reason
            )
            for gap in list_gaps(self.connection, self.collection, self.day)
        ]
        volume = self.count_by_hour("0", "stored_posts p where collection_id = :collection_id and day = :day")
        return Report(
            collection=self.collection.name,
            day=self.day,
            timezone=self.collection.timezone,
            is_in_progress=self.day >= self.collection.today(),
            earlier_days=self.earlier_days,
            hours=self.hours,
            posts_by_hour=volume[0],
            gaps=gaps,
            topics=self.read_topics(limit, has_usual_rate=totals.history_days >= USUAL_RATE_DAYS),
            departures=self.read_departures(),
            decision_graph=self.sample_decision_graph(),
            **totals._asdict(),
        )

    def read_topics(self, limit: int | None, has_usual_rate: bool) -> list[Topic]:
        rows = self.ask(
            """select rank, is_hot, is_template, topic_id, story_id, status, title, keywords, posts, authors,
                      engagement, influence, heat, case when :has_usual_rate then lift end as lift
               from topics where analysis_id = :analysis_id and (is_hot or rank <= :least)
               order by rank limit :most""",
            has_usual_rate=has_usual_rate,
            least=2**31 - 1 if limit else TOP,
            most=limit or MOST_TOPICS,
        )
        ids = [row.topic_id for row in rows]
        hours = self.count_by_hour(
            "topic_id",
            "assignments join stored_posts p using (post_key) where topic_id = any(:ids) and is_primary",
            ids=ids,
        )
        examples, stories = self.read_examples(ids), self.read_stories([row.story_id for row in rows])
        return [
            Topic(
                previous_rank=next(
                    (d.rank for d in stories[row.story_id] if d.day == self.previous_day), None
                ),
                posts_by_hour=hours[row.topic_id],
                story=stories[row.story_id],
                examples=examples[row.topic_id][:EXAMPLES_SHOWN],
                **row._asdict(),
            )
            for row in rows
        ]

    def count_by_hour(self, key: str, source: str, **values: object) -> dict[int, list[int]]:
        counts: dict[int, list[int]] = defaultdict(lambda: [0] * len(self.hours))
        for group, hour, posts in self.ask(
            f"""select {key}, date_bin('1 hour', created_at, :start), count(*)
                from {source} and not is_date_only group by 1, 2""",
            **values,
        ):
            if 0 <= (place := (hour - self.start) // HOUR) < len(self.hours):
                counts[group][place] = posts
        return counts

    def read_examples(self, topic_ids: list[int]) -> dict[int, list[Example]]:
        examples = defaultdict(list)
        for topic_id, text, author, url, created_at, *counts in self.ask(
            """select topic_id, text, author, url, case when not is_date_only then created_at end,
                      reposts, replies, likes
               from topics cross join unnest(examples) with ordinality as e (post_key, place)
               join stored_posts using (post_key)
               where topic_id = any(:ids) order by place""",
            ids=topic_ids,
        ):
            local = created_at and created_at.astimezone(self.zone)
            examples[topic_id].append(Example(text, author, url, local, *counts))
        return examples

    def read_stories(self, story_ids: list[int | None]) -> dict[int | None, list[StoryDay]]:
        stories: dict[int | None, list[StoryDay]] = defaultdict(list)
        for row in self.ask(
            f"""select story_id, day, rank, t.posts, {VOICES}
                from topics t join analyses a using (analysis_id) join days d using (collection_id, day)
                where story_id = any(cast(:stories as bigint[])) and analysis_id = any(:week) order by day""",
            stories=story_ids,
            week=list(self.week.values()),
        ):
            stories[row.story_id].append(StoryDay(row.day, row.rank, row.posts, row.voices / row.day_voices))
        return stories

    def read_departures(self) -> list[Departure]:
        if self.previous_day is None:
            return []
        rows = self.ask(
            f"""select was.story_id, was.title, was.rank, now.rank from topics was
                left join topics now on (now.analysis_id, now.story_id) = (:analysis_id, was.story_id)
                where was.analysis_id = :previous and was.rank <= {TOP} and was.story_id notnull
                  and coalesce(now.rank > {TOP}, true)
                  and (select linked_at notnull from analyses where analysis_id = :analysis_id)
                order by was.rank""",
            previous=self.week[self.previous_day],
        )
        return [Departure(*row) for row in rows]

    def sample_decision_graph(self) -> list[tuple[float, float]]:
        """Return the likeliest centres, and an even sample of the other posts."""
        points = """select rho, delta from post_densities
                    where analysis_id = :analysis_id and rho + delta > 0 and rho + delta < 'infinity'"""
        rows = self.ask(
            f"""({points} order by rho * delta desc limit {GRAPH_PEAKS})
                union ({points} order by hashint8(post_key) limit {GRAPH_SAMPLE}) order by 1, 2"""
        )
        return [(rho, delta) for rho, delta in rows]
