"""Anchors: samples of a corrected story's posts, by which it is found again after any new analysis."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, func, literal, select, update
from sqlalchemy.dialects.postgresql import insert

from hottopic.store.analyses.tables import assignments, days, of_day
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.corrections.detected import DETECTED_MEMBERS, OWN_STORY, list_detected_topics
from hottopic.store.corrections.records import drop_correction, list_corrections
from hottopic.store.corrections.tables import anchor_posts, anchors, story_corrections
from hottopic.store.posts.tables import stored_posts

POSTS_PER_DAY = 200
ZONE_MARGIN = timedelta(2)  # how far a change of time zone can move a post from its day


def add_anchor(connection: Connection, collection: Collection, correction_id: int, story_id: int) -> None:
    """Tie a correction to one of the detector's stories, if that has topics."""
    if its_topics := list_detected_topics(connection, [story_id]):
        first = its_topics[0].day
        row = {"correction_id": correction_id, "story_ids": [story_id], "first_day": first, "last_day": first}
        anchor = connection.execute(insert(anchors).values(row).returning(anchors)).one()
        extend_anchor(connection, collection, anchor, its_topics)


def extend_anchor(
    connection: Connection, collection: Collection, anchor: Row[Any], its_topics: Sequence[Row[Any]]
) -> None:
    """Sample the story's days that have newer posts than the anchor has seen.

    Other days keep their sample, so that trying other settings and going back does not move the anchor.
    """
    for day in sorted({topic.day for topic in its_topics if topic.day >= anchor.last_day}):
        latest = connection.scalar(
            select(func.max(stored_posts.c.created_at)).where(of_day(stored_posts, collection, day))
        )
        if anchor.sampled_until and (latest is None or latest <= anchor.sampled_until):
            continue
        connection.execute(delete(anchor_posts).filter_by(anchor_id=anchor.anchor_id, day=day))
        posts = func.count().over()
        weight = posts / func.least(posts, POSTS_PER_DAY)
        sample = (
            select(literal(anchor.anchor_id), assignments.c.post_key, literal(day), weight)
            .where(
                is_among(assignments.c.topic_id, (each.topic_id for each in its_topics if each.day == day))
            )
            .where(assignments.c.is_primary)
            .order_by(func.hashint8(assignments.c.post_key))
            .limit(POSTS_PER_DAY)
        )
        connection.execute(
            insert(anchor_posts).from_select(list(anchor_posts.c), sample).on_conflict_do_nothing()
        )
        update_anchor(connection, anchor, last_day=day, sampled_until=latest)


def update_anchor(connection: Connection, anchor: Row[Any], **values: object) -> None:
    connection.execute(update(anchors).filter_by(anchor_id=anchor.anchor_id).values(values))


def list_anchors(
    connection: Connection, collection: Collection, first: date, last: date
) -> Sequence[Row[Any]]:
    """Return those that may have posts between the days, with the `kind` of their correction."""
    found = select(anchors, story_corrections.c.kind).where(_is_near(collection, first, last))
    return connection.execute(found.order_by(anchors.c.anchor_id)).all()


def _is_near(collection: Collection, first: date, last: date) -> ColumnElement[bool]:
    return (
        (anchors.c.correction_id == story_corrections.c.correction_id)
        & (story_corrections.c.collection_id == collection.collection_id)
        & (anchors.c.last_day >= first - ZONE_MARGIN)
        & (anchors.c.first_day <= last + ZONE_MARGIN)
    )


def weigh_anchor(connection: Connection, anchor_id: int) -> tuple[float, Sequence[Row[Any]]]:
    """Return how many posts the anchor stands for, and where they are now, the largest part first.

    A row has `story_id`, the `sampled` posts in that story, the `posts` that they stand for, and their
    `first_day` and `last_day`.
    """
    is_own, posts = anchor_posts.c.anchor_id == anchor_id, func.sum(anchor_posts.c.weight).label("posts")
    parts = (
        select(OWN_STORY, func.count().label("sampled"), posts)
        .add_columns(func.min(days.c.day).label("first_day"), func.max(days.c.day).label("last_day"))
        .select_from(DETECTED_MEMBERS.join(anchor_posts, anchor_posts.c.post_key == assignments.c.post_key))
        .where(is_own, OWN_STORY.is_not(None))
        .group_by(OWN_STORY)
        .order_by(posts.desc(), OWN_STORY)
    )
    return connection.scalar(select(posts).where(is_own)) or 0, connection.execute(parts).all()


def drop_missing_posts(connection: Connection, collection: Collection, day: date) -> None:
    """Take a day's deleted or pruned posts out of the anchors, and drop the corrections left with nothing."""
    connection.execute(
        delete(anchor_posts)
        .where(anchor_posts.c.anchor_id == anchors.c.anchor_id, _is_near(collection, day, day))
        .where(anchor_posts.c.day.between(day - ZONE_MARGIN, day + ZONE_MARGIN))
        .where(~exists().where(stored_posts.c.post_key == anchor_posts.c.post_key))
    )
    has_posts = exists().where(anchor_posts.c.anchor_id == anchors.c.anchor_id)
    near = select(anchors.c.correction_id).where(_is_near(collection, day, day))
    bare = set(connection.scalars(near.except_(select(anchors.c.correction_id).where(has_posts))))
    for correction in list_corrections(connection, collection.collection_id) if bare else ():
        if correction.correction_id in bare and not list_detected_topics(connection, correction.story_ids):
            drop_correction(connection, correction.correction_id)
