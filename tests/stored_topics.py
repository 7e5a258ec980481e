"""Changing stored topics, to give a report exactly what a test needs. Days count from Monday."""

from datetime import timedelta

from sqlalchemy import insert, update

from hottopic.store.analyses.tables import topic_sides, topics
from hottopic.store.database import transaction
from tests.made_up import MONDAY, NOON, select


def find_topic(day, rank):
    [(topic_id,)] = select(
        "select topic_id from hot_topics where day = %s and rank = %s", MONDAY + timedelta(day), rank
    )
    return topic_id


def change_topic(day, rank, **values):
    with transaction() as connection:
        connection.execute(update(topics).where(topics.c.topic_id == find_topic(day, rank)).values(values))


def add_side(day, rank, name, posts, minutes=(0, 5, 10)):
    """`minutes` are those of its start, peak and end, after noon."""
    topic_id = find_topic(day, rank)
    [(side,)] = select("select count(*) + 1 from topic_sides where topic_id = %s", topic_id)
    times = (NOON + timedelta(day, minutes=after) for after in minutes)
    row = dict(zip(("starts_at", "peak_at", "ends_at"), times, strict=False))
    with transaction() as connection:
        connection.execute(
            insert(topic_sides).values(
                topic_id=topic_id, side=side, name=name, keywords=[], posts=posts, **row
            )
        )


def change_posts(change, *values):
    """`change` is the rest of an update. As in any real change, the days' rows are rewritten."""
    select(f"update stored_posts set {change} returning 1", *values)
    select("update days set posts = posts returning 1")
