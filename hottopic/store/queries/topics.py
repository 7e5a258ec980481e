"""The topics of one analysis, with their sides and posts. No restricted post's words are returned."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Numeric, Select, cast, exists, func, select

from hottopic.store.analyses.tables import assignments, topic_sides, topics
from hottopic.store.conditions import is_among, is_in_result
from hottopic.store.headlines.tables import HEADLINE, SUMMARY
from hottopic.store.posts.tables import stored_posts
from hottopic.store.publishing.tables import topic_evidence
from hottopic.store.queries.clauses import (
    IS_CHECKED,
    IS_QUOTABLE,
    QUOTABLE_TITLE,
    QUOTABLE_TITLE_POST,
    AnyRow,
)
from hottopic.store.queries.days import bin_by_hour

MEMBERS = assignments.join(
    stored_posts, (stored_posts.c.post_key == assignments.c.post_key) & assignments.c.is_primary
)


def list_topics(connection: Connection, analysis_id: int, limit: int, only_hot: bool) -> Sequence[AnyRow]:
    """Return the first `limit` topics by rank, or the first `limit` hot ones."""
    found = _select_topics(analysis_id).order_by(topics.c.rank).limit(limit)
    return connection.execute(found.where(topics.c.is_hot) if only_hot else found).all()


def list_largest_topics(connection: Connection, analysis_id: int, limit: int) -> Sequence[AnyRow]:
    """Return the `limit` topics that have the most posts, the largest first."""
    found = _select_topics(analysis_id).where(topics.c.size_rank <= limit)
    return connection.execute(found.order_by(topics.c.size_rank)).all()


def _select_topics(analysis_id: int) -> Select[*tuple[Any, ...]]:
    return select(
        *topics.c["rank", "is_hot", "topic_id", "story_id", "status", "name"],
        QUOTABLE_TITLE,
        QUOTABLE_TITLE_POST,
        HEADLINE,
        SUMMARY,
        *topics.c["keywords", "posts", "authors", "engagement", "influence", "heat", "lift"],
        *topics.c["is_template", "is_promotion", "size_rank", "influence_rank", "examples"],
    ).where(topics.c.analysis_id == analysis_id)


def list_sides(connection: Connection, topic_ids: Iterable[int]) -> Sequence[AnyRow]:
    """Return the sides of those topics, each topic's largest first."""
    found = select(topic_sides).where(is_among(topic_sides.c.topic_id, topic_ids))
    return connection.execute(found.order_by(topic_sides.c.side)).all()


def read_quotable_posts(connection: Connection, keys: Iterable[int | None]) -> dict[int, AnyRow]:
    """Return those of the posts that are still stored and may be quoted, by key."""
    if not (wanted := {key for key in keys if key is not None}):
        return {}
    found = select(stored_posts).where(is_among(stored_posts.c.post_key, wanted), IS_QUOTABLE)
    return {post.post_key: post for post in connection.execute(found)}


def list_topic_posts(connection: Connection, topic_id: int, limit: int) -> Sequence[AnyRow]:
    """Return the topic's examples, and after them those of its checked posts with the most engagement."""
    counts = stored_posts.c["reposts", "replies", "likes"]
    # As numeric, because three bigints can overflow.
    reposts, replies, likes = (func.coalesce(cast(count, Numeric), 0) for count in counts)
    # A repost, a quote or a copy would give a restricted post's words away too.
    original = stored_posts.alias("original")
    relays_restricted = exists().where(
        original.c.id == func.coalesce(*stored_posts.c["repost_of", "quote_of"]).collate("C"),
        original.c.collection_id == stored_posts.c.collection_id,
        original.c.restriction.is_not(None),
    )
    keys = select(assignments.c.post_key).where(assignments.c.topic_id == topic_id, assignments.c.is_primary)
    is_member = is_in_result(stored_posts.c.post_key, keys)  # for a join, the planner may scan all posts
    restricted_texts = select(stored_posts.c.text).where(is_member, ~IS_QUOTABLE).correlate(None)
    examples = select(topics.c.examples).where(topics.c.topic_id == topic_id).scalar_subquery()
    place = func.array_position(examples, stored_posts.c.post_key)
    found = (
        select(*stored_posts.c["id", "created_at", "author", "handle", "text", "url"], *counts)
        .where(is_member, IS_QUOTABLE, ~relays_restricted)
        .where(stored_posts.c.text.not_in(restricted_texts), IS_CHECKED | place.is_not(None))
        .order_by(place, (reposts + replies + likes).desc(), *stored_posts.c["created_at", "id"])
    )
    return connection.execute(found.limit(limit)).all()


def read_drawn_hours(connection: Connection, topic_ids: Iterable[int]) -> dict[int, list[int]]:
    """Return the posts in each hour of the day, for those of the topics that have evidence."""
    found = select(*topic_evidence.c["topic_id", "posts_by_hour"])
    rows = connection.execute(found.where(is_among(topic_evidence.c.topic_id, topic_ids)))
    return {row.topic_id: row.posts_by_hour for row in rows}


def list_topic_hours(connection: Connection, topic_ids: Iterable[int], start: datetime) -> Sequence[AnyRow]:
    """Return `topic_id, hour, posts` for each hour, counted from `start`, in which a topic has posts."""
    found = (
        select(assignments.c.topic_id, bin_by_hour(start), func.count().label("posts"))
        .select_from(MEMBERS)
        .where(is_among(assignments.c.topic_id, topic_ids), ~stored_posts.c.is_date_only)
    )
    return connection.execute(found.group_by(assignments.c.topic_id, "hour")).all()
