"""Reading topics and stories as the detector made them, whatever corrections are applied."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Connection, Row, func, literal, select
from sqlalchemy.dialects.postgresql import ARRAY

from hottopic.store.analyses.tables import analyses, assignments, days, shown_analyses, topics
from hottopic.store.conditions import is_among
from hottopic.store.corrections.tables import anchors, story_corrections

OWN_STORY = func.coalesce(topics.c.own_story_id, topics.c.story_id).label("story_id")
IS_OF_ANALYSIS = topics.c.merged_from.is_(None) & (
    analyses.c.analysis_id == func.coalesce(topics.c.analysis_id, topics.c.set_aside_from)
)
DETECTED_TOPICS = shown_analyses.join(topics, IS_OF_ANALYSIS)
DETECTED_MEMBERS = DETECTED_TOPICS.join(
    assignments, (assignments.c.topic_id == topics.c.topic_id) & assignments.c.is_primary
)


def is_of_stories(story_ids: Iterable[int]) -> ColumnElement[bool]:
    """The same as a test of OWN_STORY, but in a form that the indexes serve."""
    ids = list(story_ids)
    is_unchanged = topics.c.own_story_id.is_(None)
    return is_among(topics.c.own_story_id, ids) | (is_unchanged & is_among(topics.c.story_id, ids))


def list_detected_topics(connection: Connection, story_ids: Iterable[int]) -> Sequence[Row[Any]]:
    """Return `story_id, topic_id, name, posts, day, is_pruned` of the stories' topics, the earliest first."""
    name = func.coalesce(topics.c.own_name, topics.c.name).label("name")
    found = select(OWN_STORY, topics.c.topic_id, name, topics.c.posts, *days.c["day", "is_pruned"])
    found = found.select_from(DETECTED_TOPICS).where(is_of_stories(story_ids))
    return connection.execute(found.order_by(days.c.day, topics.c.topic_id)).all()


def list_analyses_of(connection: Connection, story_ids: Iterable[int]) -> Sequence[Row[Any]]:
    """Return `analysis_id, day` of the analyses that have one of the stories, under any method."""
    found = select(*analyses.c["analysis_id", "day"]).distinct().join(topics, IS_OF_ANALYSIS)
    return connection.execute(found.where(is_of_stories(story_ids))).all()


def count_by_story(
    connection: Connection, groups: Sequence[Sequence[int]]
) -> Sequence[Row[*tuple[Any, ...]]]:
    """Return `place, story_id, posts`: how many keys of the group at each place lie in each story."""
    places = [place for place, keys in enumerate(groups) for _ in keys]
    arrays = (literal(each, ARRAY(BigInteger)) for each in (places, [key for keys in groups for key in keys]))
    wanted = func.unnest(*arrays).table_valued("place", "post_key").render_derived()
    counted = (
        select(wanted.c.place, OWN_STORY, func.count().label("posts"))
        .select_from(DETECTED_MEMBERS.join(wanted, wanted.c.post_key == assignments.c.post_key))
        .where(topics.c.story_id.is_not(None))
    )
    return connection.execute(counted.group_by(wanted.c.place, OWN_STORY)).all()


def find_collection_id(connection: Connection, story_id: int) -> int | None:
    """Return whose story it is, or was when a correction was made on it."""
    detected = select(days.c.collection_id).select_from(DETECTED_TOPICS).where(is_of_stories([story_id]))
    corrected = (
        select(story_corrections.c.collection_id)
        .join(anchors, anchors.c.correction_id == story_corrections.c.correction_id)
        .where((story_corrections.c.given_ids + anchors.c.story_ids).contains([story_id]))
    )
    return connection.scalar(detected.union(corrected))
