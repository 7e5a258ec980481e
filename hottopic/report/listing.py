"""Which topics and stories a ranking lists, and what is shown with each. The page and `top` share this."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from datetime import datetime, tzinfo
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import Connection

from hottopic.report.content import Example, RunningStory, Side
from hottopic.report.credit import credit_title, name_author
from hottopic.store.queries.clauses import AnyRow
from hottopic.store.queries.stories import list_story_ranks, read_stories
from hottopic.store.queries.topics import list_largest_topics, list_sides, read_quotable_posts

RUNNING_STORIES = 5
RUNNING_CANDIDATES = 20  # the day's largest topics
MIN_RUNNING_POSTS = 8
MIN_RUNNING_AUTHORS = 5
MIN_SHARE_IF_NEVER_HOT = 0.05  # of the day's posts

Content = TypeVar("Content")


def build(kind: type[Content], values: dict[str, Any]) -> Content:
    """Return a dataclass made from those of the values that it requires."""
    return kind(**{name: values[name] for name in _name_fields(kind)})  # type: ignore[arg-type]


@cache
def _name_fields(kind: type) -> list[str]:
    return [field.name for field in fields(kind) if field.default is MISSING]


def complete_topics(connection: Connection, rows: Sequence[AnyRow], zone: tzinfo) -> list[dict[str, Any]]:
    """Return each topic's row with its `sides`, its `examples` as posts, and the source of its title."""
    keys = [key for row in rows for key in (row.title_post, *row.examples)]
    posts = read_quotable_posts(connection, keys)
    sides = read_sides(connection, rows, zone)
    return [
        source_title(row._asdict(), posts)
        | {
            "sides": sides[row.topic_id],
            "examples": [make_example(posts[key]._asdict(), zone) for key in row.examples if key in posts],
        }
        for row in rows
    ]


def read_sides(connection: Connection, rows: Sequence[AnyRow], zone: tzinfo) -> dict[int, list[Side]]:
    """Return the sides of these topics by `topic_id`, with local times."""
    sides = defaultdict(list)
    for side in list_sides(connection, (row.topic_id for row in rows)):
        local = {name: at.astimezone(zone) for name, at in side._asdict().items() if isinstance(at, datetime)}
        sides[side.topic_id].append(build(Side, side._asdict() | local))
    return sides


def source_title(row: dict[str, Any], posts: dict[int, AnyRow]) -> dict[str, Any]:
    """Return a topic or story with `is_quote`, `title_author` and `title_url` in place of `title_post`."""
    quoted = posts.get(row["title_post"])
    return {name: value for name, value in row.items() if name != "title_post"} | {
        "is_quote": row["title_post"] is not None,
        "title_author": credit_title(row["title"], quoted._asdict()) if quoted else None,
        "title_url": quoted.url if quoted else None,
    }


def make_example(post: Mapping[str, Any], zone: tzinfo) -> Example:
    created_at = None if post["is_date_only"] else post["created_at"].astimezone(zone)
    return build(Example, {**post, "author": name_author(post), "created_at": created_at})


def list_running_stories(
    connection: Connection, ranked: AnyRow, listed: set[int], zone: tzinfo
) -> list[RunningStory]:
    """Return a ranked day's biggest stories from earlier days, other than the topics whose ids are `listed`.

    Heat favours what is new, so a story sinks in the ranking while people still talk of it. Everyday
    chatter also recurs from day to day, but it is never hot and seldom a large share of the day.
    """
    candidates = [
        topic
        for topic in list_largest_topics(connection, ranked.analysis_id, RUNNING_CANDIDATES)
        if topic.status not in (None, "new")
        and topic.topic_id not in listed
        and not (topic.is_promotion or topic.is_template)
        and topic.posts >= MIN_RUNNING_POSTS
        # A collection that follows a few accounts cannot have more authors than that.
        and (topic.authors is None or topic.authors >= min(MIN_RUNNING_AUTHORS, (ranked.authors or 0) / 2))
    ]
    if not candidates:
        return []
    ranks = list_story_ranks(connection, (topic.story_id for topic in candidates))
    last_hot = {each.story_id: each.day for each in ranks if each.is_hot and each.day <= ranked.day}
    least = MIN_SHARE_IF_NEVER_HOT * ranked.posts
    candidates = [topic for topic in candidates if topic.story_id in last_hot or topic.posts >= least]
    stories = read_stories(connection, (topic.story_id for topic in candidates))
    chosen = [
        topic
        for topic in candidates
        if (story := stories.get(topic.story_id)) and (topic.story_id in last_hot or not _is_catch_all(story))
    ][:RUNNING_STORIES]
    return [
        build(RunningStory, topic | {"name": story.name, "last_hot_day": last_hot.get(story.story_id)})
        for topic in complete_topics(connection, chosen, zone)
        if (story := stories.get(topic["story_id"]))
    ]


def _is_catch_all(story: AnyRow) -> bool:
    """Whether it is named by one word that people write in lower case, as "flight" is for an airline."""
    word = story.name.lower()
    # Keywords have their usual spelling. `islower` rules out the scripts that have no case.
    return bool(word.islower() and word.isalpha() and word in story.keywords)
