"""Choosing the posts whose engagement is worth asking for."""

from datetime import date

from sqlalchemy import Connection, func, select

from hottopic.store.analyses.tables import analyses, assignments, days, of_day, shown_analyses, topics
from hottopic.store.collections import Collection
from hottopic.store.posts.tables import stored_posts as posts


def sample_leading_topics(
    connection: Connection, collection: Collection, day: date, platform: str, last_rank: int, posts_each: int
) -> list[str]:
    """Return the ids of a random sample from each leading topic: the same ones whenever it is asked."""
    place = func.row_number().over(partition_by=topics.c.topic_id, order_by=func.md5(posts.c.id))
    shuffled = (
        select(posts.c.id, place.label("place"))
        .select_from(shown_analyses)
        .where(
            of_day(days, collection, day),
            topics.c.analysis_id == analyses.c.analysis_id,
            topics.c.rank <= last_rank,
            assignments.c.topic_id == topics.c.topic_id,
            assignments.c.is_primary,
            posts.c.post_key == assignments.c.post_key,
            posts.c.platform == platform,
        )
        .subquery()
    )
    return list(
        connection.scalars(select(shuffled.c.id).where(shuffled.c.place <= posts_each).order_by("id"))
    )


def sample_day(
    connection: Connection, collection: Collection, day: date, platform: str, size: int
) -> list[str]:
    """Return the ids of the day's posts or, if there are more than `size`, of a random sample of them."""
    found = select(posts.c.id).where(of_day(posts, collection, day), posts.c.platform == platform)
    return list(connection.scalars(found.order_by(func.md5(posts.c.id)).limit(size)))


def list_ranked_methods(connection: Connection, collection: Collection, day: date) -> list[str]:
    found = select(analyses.c.method).where(
        of_day(analyses, collection, day), analyses.c.ranked_at.is_not(None)
    )
    return list(connection.scalars(found))
