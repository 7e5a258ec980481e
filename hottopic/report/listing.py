"""Which topics and stories a ranking lists, and what is shown with each. The page and `top` share this."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from datetime import date, datetime, tzinfo
from typing import Any, TypeVar

from sqlalchemy import Connection, Row

from hottopic.report.content import Example, RunningStory, Side
from hottopic.report.credit import credit_title, name_author
from hottopic.store.queries.stories import list_story_ranks, read_stories
from hottopic.store.queries.topics import list_largest_topics, list_sides, read_quotable_posts

RUNNING_STORIES = 5
RUNNING_CANDIDATES = 20  # the day's largest topics
LARGE_WITHOUT_HEAT = 5  # a story that was never hot must be among this many of the day's largest topics
MIN_RUNNING_POSTS = 8

Content = TypeVar("Content")


def build(kind: type[Content], values: dict[str, Any]) -> Content:
    """Return a dataclass made from those of the values that it has fields for."""
    return kind(**{field.name: values[field.name] for field in fields(kind)})  # type: ignore[arg-type]


def complete_topics(connection: Connection, rows: Sequence[Row[Any]], zone: tzinfo) -> list[dict[str, Any]]:
    """Return each topic's row with its `sides`, its `examples` as posts, and the source of its title."""
    keys = [key for row in rows for key in (row.title_post, *row.examples)]
    posts = read_quotable_posts(connection, keys)
    sides = read_sides(connection, rows, zone)
    return [
        source_title(row, posts)
        | {
            "sides": sides[row.topic_id],
            "examples": [_make_example(posts[key], zone) for key in row.examples if key in posts],
        }
        for row in rows
    ]


def read_sides(connection: Connection, rows: Sequence[Row[Any]], zone: tzinfo) -> dict[int, list[Side]]:
    """Return the sides of these topics by `topic_id`, with local times."""
    sides = defaultdict(list)
    for side in list_sides(connection, (row.topic_id for row in rows)):
        local = {name: at.astimezone(zone) for name, at in side._asdict().items() if isinstance(at, datetime)}
        sides[side.topic_id].append(build(Side, side._asdict() | local))
    return sides


def source_title(row: Row[Any], posts: dict[int, Row[Any]]) -> dict[str, Any]:
    """Return a topic's row with `is_quote`, `title_author` and `title_url` in place of `title_post`."""
    topic = row._asdict()
    quoted = posts.get(topic.pop("title_post"))
    return topic | {
        "is_quote": row.title_post is not None,
        "title_author": credit_title(row.title, quoted._asdict()) if quoted else None,
        "title_url": quoted.url if quoted else None,
    }


def _make_example(post: Row[Any], zone: tzinfo) -> Example:
    values = post._asdict()
    created_at = None if post.is_date_only else post.created_at.astimezone(zone)
    return build(Example, values | {"author": name_author(values), "created_at": created_at})


def list_running_stories(
    connection: Connection, analysis_id: int, day: date, listed: set[int], zone: tzinfo
) -> list[RunningStory]:
    """Return the day's biggest stories from earlier days, other than the topics whose ids are `listed`.

    Heat favours what is new, so a story sinks in the ranking while people still talk of it. Everyday
    chatter also recurs from day to day, but it is never hot and seldom among the very largest topics.
    """
    candidates = [
        topic
        for topic in list_largest_topics(connection, analysis_id, RUNNING_CANDIDATES)
        if topic.status not in (None, "new")
        and topic.topic_id not in listed
        and not (topic.is_promotion or topic.is_template)
        and topic.posts >= MIN_RUNNING_POSTS
    ]
    if not candidates:
        return []
    ranks = list_story_ranks(connection, (topic.story_id for topic in candidates))
    once_hot = {each.story_id for each in ranks if each.is_hot and each.day <= day}
    chosen = [
        topic for topic in candidates if topic.story_id in once_hot or topic.size_rank <= LARGE_WITHOUT_HEAT
    ][:RUNNING_STORIES]
    stories = read_stories(connection, (topic.story_id for topic in chosen))
    return [
        build(RunningStory, topic | {"name": story.name, "first_day": story.first_day})
        for topic in complete_topics(connection, chosen, zone)
        if (story := stories.get(topic["story_id"]))
    ]
