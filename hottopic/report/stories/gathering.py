"""Building stories from the store's rows. Each query serves all the stories that are asked for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from hottopic.report.alerts import show_stored_alerts
from hottopic.report.content import ShownAlert
from hottopic.report.hours import list_hour_starts
from hottopic.report.listing import build, make_example, read_sides, source_title
from hottopic.report.splits import split_stories
from hottopic.report.stories.content import (
    EVIDENCE_DAYS,
    TALLIES_SHOWN,
    TELLING_POSTS,
    Account,
    DatedPost,
    Hashtag,
    Link,
    Story,
    StoryTopic,
)
from hottopic.store.alerts.raised import list_alerts
from hottopic.store.collections import Collection
from hottopic.store.crawls.local_days import find_start
from hottopic.store.queries.clauses import AnyRow
from hottopic.store.queries.evidence import list_tallies, list_telling_keys, read_summaries, read_surges
from hottopic.store.queries.stories import list_story_days, read_stories
from hottopic.store.queries.topics import read_quotable_posts

TALLY_KINDS = {"links": Link, "hashtags": Hashtag, "accounts": Account}


def load_stories(connection: Connection, collection: Collection, story_ids: Iterable[int]) -> list[Story]:
    """Return those of the collection's stories that exist. The connection should be a snapshot."""
    rows = read_stories(connection, story_ids)
    if not (ids := list(rows)):
        return []
    zone = ZoneInfo(collection.timezone)
    all_topics = list_story_days(connection, ids)
    topics, sides = _group(all_topics), read_sides(connection, all_topics, zone)
    peaks = {
        topic.story_id: topic.topic_id for topic in all_topics if topic.day == rows[topic.story_id].peak_day
    }
    biggest = {
        topic.topic_id: story_id
        for story_id, its_topics in topics.items()
        for topic in sorted(its_topics, key=lambda topic: -topic.posts)[:EVIDENCE_DAYS]
    }
    topic_splits, story_splits = split_stories(connection, collection, biggest)
    summaries = read_summaries(connection, ids)
    evidence = read_surges(
        connection, [*peaks.values(), *(row.took_off_topic_id for row in summaries.values())]
    )
    tallies = {kind: _group(list_tallies(connection, kind, ids, TALLIES_SHOWN)) for kind in TALLY_KINDS}
    telling = _group(list_telling_keys(connection, ids, TELLING_POSTS))
    keys = [topic.title_post for topic in all_topics]
    keys += [row.post_key for each in telling.values() for row in each]
    keys += [key for row in evidence.values() for key in row.first_posts]
    posts = read_quotable_posts(connection, keys)
    alerts = _group(_read_alerts(connection, collection, all_topics))

    def quote(keys: Iterable[int]) -> list[DatedPost]:
        found = (posts[key] for key in keys if key in posts)
        return [DatedPost(**vars(make_example(post._asdict(), zone)), day=post.day) for post in found]

    def describe(topic: AnyRow) -> StoryTopic:
        topic_id = topic.topic_id
        more = {
            "sides": sides[topic_id],
            "splits": topic_splits[topic_id],
            "gives_evidence": topic_id in biggest,
        }
        return build(StoryTopic, source_title(topic._asdict(), posts) | more)

    def complete(story: AnyRow) -> Story:
        story_id, summary = story.story_id, summaries[story.story_id]
        surge, peak = evidence.get(summary.took_off_topic_id), evidence.get(peaks[story_id])
        hours = list_hour_starts(collection, story.peak_day)
        values = {
            "timezone": collection.timezone,
            "days": list(map(describe, topics[story_id])),
            "peak_hours": hours,
            "peak_posts_by_hour": peak.posts_by_hour[: len(hours)] if peak else [0] * len(hours),
            "alerts": alerts[story_id],
            "took_off_at": summary.took_off_at and summary.took_off_at.astimezone(zone),
            "first_posts": quote(surge.first_posts if surge else ()),
            "splits": story_splits[story_id],
            "repost_share": summary.repost_share,
            "telling_posts": quote(row.post_key for row in telling[story_id]),
        }
        for name, kind in TALLY_KINDS.items():
            values[name] = [build(kind, row._asdict()) for row in tallies[name][story_id]]
        return build(Story, source_title(story._asdict(), posts) | values)

    return [complete(story) for story in rows.values()]


def _read_alerts(
    connection: Connection, collection: Collection, topics: Sequence[AnyRow]
) -> list[ShownAlert]:
    """Return the alerts of these topics' stories. One can be raised on the day after a story's last."""
    span = find_start(collection, topics[0].day), find_start(collection, topics[-1].day + timedelta(2))
    story_ids = {topic.story_id for topic in topics}
    own = [alert for alert in list_alerts(connection, collection, *span) if alert.story_id in story_ids]
    return show_stored_alerts(connection, collection, own)


def _group(rows: Sequence[Any]) -> dict[int, list[Any]]:
    by_story = defaultdict(list)
    for row in rows:
        by_story[row.story_id].append(row)
    return by_story
