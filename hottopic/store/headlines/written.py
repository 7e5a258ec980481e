"""The model's answers, and the topics that they serve."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from sqlalchemy import Connection, Row, any_, delete, func, insert, literal, select, update

from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.store.analyses.tables import (
    analyses,
    assignments,
    day_terms,
    days,
    of_day,
    shown_analyses,
    topics,
)
from hottopic.store.collections import Collection
from hottopic.store.headlines.tables import headlines

IS_NOT_RENAMED = topics.c.own_name.is_(None)  # the analyst's name outranks a headline


def list_leading_topics(
    connection: Connection, collection: Collection, first: date, most_rank: int
) -> Sequence[Row[Any]]:
    """Return the leading hot topics from a day on, unless the analyst has named them."""
    return connection.execute(
        select(days.c.day, *topics.c["topic_id", "rank", "posts", "examples", "headline_id"])
        .join_from(shown_analyses, topics, topics.c.analysis_id == analyses.c.analysis_id)
        .where(days.c.collection_id == collection.collection_id, days.c.day >= first, ~days.c.is_pruned)
        .where(topics.c.is_hot, topics.c.rank <= most_rank, IS_NOT_RENAMED)
    ).all()


def list_answers_within(
    connection: Connection, collection: Collection, topic: Row[Any]
) -> Sequence[Row[Any]]:
    """Return the answers that were written from posts which are all in this topic, the latest first."""
    members = select(func.count()).where(
        assignments.c.post_key == any_(headlines.c.post_keys),
        assignments.c.topic_id == topic.topic_id,
        assignments.c.is_primary,
    )
    is_within = members.scalar_subquery() == func.cardinality(headlines.c.post_keys)
    found = select(headlines).where(of_day(headlines, collection, topic.day), is_within)
    return connection.execute(found.order_by(headlines.c.headline_id.desc())).all()


def save_answer(connection: Connection, collection: Collection, row: dict[str, object]) -> int:
    new = insert(headlines).values(collection_id=collection.collection_id, **row)
    return connection.execute(new.returning(headlines.c.headline_id)).scalar_one()


def attach_answer(connection: Connection, topic_id: int, headline_id: int) -> None:
    topic = update(topics).where(topics.c.topic_id == topic_id, IS_NOT_RENAMED)
    connection.execute(topic.values(headline_id=headline_id))


def drop_answers(
    connection: Connection, collection: Collection, day: date, keys: list[int] | None = None
) -> None:
    """Drop those that were written from any of these posts of a day, or all of the day's."""
    # A change of time zone can have moved the posts to a neighbouring day since.
    is_near = headlines.c.day.between(day - timedelta(2), day + timedelta(2))
    is_chosen = headlines.c.day == day if keys is None else is_near & headlines.c.post_keys.overlap(keys)
    connection.execute(
        delete(headlines).where(headlines.c.collection_id == collection.collection_id, is_chosen)
    )


def find_lower_case(connection: Connection, collection: Collection, day: date, words: set[str]) -> set[str]:
    """Return the words that people mostly wrote in lower case, on the day and in its history."""
    recent = (day_terms.c.collection_id == collection.collection_id) & day_terms.c.day.between(
        day - timedelta(HISTORY_DAYS), day
    )

    def count_days(spelling: str) -> int:
        found = select(func.count()).where(recent, literal(spelling) == any_(day_terms.c.spellings))
        return connection.execute(found).scalar_one()

    return {word for word in words if count_days(word) > count_days(word.capitalize())}
