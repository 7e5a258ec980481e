"""Keeping what is drawn from posts for the stories' pages and for search, for as long as it holds."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import starmap
from typing import NamedTuple

import pyarrow as pa
from sqlalchemy import Connection, delete, exists, func, select, true, union
from sqlalchemy.dialects.postgresql import insert

from hottopic.store.analyses.tables import analyses, days, of_day, shown_analyses, topics
from hottopic.store.bulk import copy_in
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.publishing.tables import distinctive_words, indexed_days, topic_evidence, word_blocks
from hottopic.store.queries.clauses import SHOWN_TOPICS
from hottopic.store.tables import row_version


class IndexState(NamedTuple):
    """A day's topics and posts as they are, and as they were when it was indexed."""

    day: date
    posts_state: str
    topic_ids: list[int]
    topic_posts: list[int]  # the size of each
    indexed_state: str | None
    indexed_ids: list[int] | None


class Segment(NamedTuple):
    """Topics of one day that are indexed together."""

    day: date
    posts_state: str
    topic_ids: list[int]
    posts: int
    share_of_day: float


class UndrawnTopic(NamedTuple):
    topic_id: int
    day: date
    posts: int
    keywords: list[str]


def list_index_states(
    connection: Connection, collection: Collection, wanted: Iterable[date]
) -> list[IndexState]:
    """Return the state of those of the days that have topics and still have their posts."""
    # Every change to a day's posts rewrites its row.
    posts_state = row_version(days) + f" {collection.timezone}"
    its_topics = (
        select(func.array_agg(topics.c.topic_id), func.array_agg(topics.c.posts))
        .where(topics.c.analysis_id == analyses.c.analysis_id)
        .having(func.count() > 0)
        .lateral()
    )
    found = (
        select(days.c.day, posts_state, its_topics, *indexed_days.c["posts_state", "topic_ids"])
        .select_from(shown_analyses.join(its_topics, true()))
        .outerjoin(indexed_days, of_day(indexed_days, collection, days.c.day))
        .where(days.c.collection_id == collection.collection_id, is_among(days.c.day, wanted))
        .where(~days.c.is_pruned)
    )
    return list(starmap(IndexState, connection.execute(found.order_by(days.c.day))))


def list_drawn_days(connection: Connection, collection: Collection, wanted: set[date]) -> set[date]:
    """Return those of the days from which anything has been drawn."""
    found = [
        select(table.c.day).where(
            table.c.collection_id == collection.collection_id, is_among(table.c.day, wanted)
        )
        for table in (indexed_days, topic_evidence)
    ]
    return set(connection.scalars(union(*found)))


def list_undrawn_topics(connection: Connection, story_ids: Iterable[int]) -> list[UndrawnTopic]:
    """Return the stories' topics that have posts but no evidence, in order of `topic_id`."""
    found = (
        select(topics.c.topic_id, analyses.c.day, *topics.c["posts", "keywords"])
        .select_from(SHOWN_TOPICS)
        .where(is_among(topics.c.story_id, story_ids), ~days.c.is_pruned)
        .where(~exists().where(topic_evidence.c.topic_id == topics.c.topic_id))
    )
    return list(starmap(UndrawnTopic, connection.execute(found.order_by(topics.c.topic_id))))


def drop_evidence(connection: Connection, collection: Collection, day: date) -> None:
    """Remove all that was drawn from the day's posts. It is drawn again when the day's page is written."""
    for table in (indexed_days, topic_evidence, word_blocks, distinctive_words):
        connection.execute(delete(table).where(of_day(table, collection, day)))


def save_evidence(connection: Connection, collection: Collection, evidence: pa.Table) -> None:
    copy_in(connection, topic_evidence.name, _add_owner(evidence, collection))


def save_words(connection: Connection, collection: Collection, blocks: pa.Table, for_site: pa.Table) -> None:
    copy_in(connection, distinctive_words.name, _add_owner(for_site, collection))
    copy_in(connection, word_blocks.name, _add_owner(blocks, collection))


def mark_indexed(connection: Connection, collection: Collection, segments: Sequence[Segment]) -> None:
    """Record that these topics are in the index, beside any that were before."""
    added = insert(indexed_days).values(collection_id=collection.collection_id)
    all_ids = {"topic_ids": indexed_days.c.topic_ids + added.excluded.topic_ids}
    rows = [
        {"day": each.day, "posts_state": each.posts_state, "topic_ids": each.topic_ids} for each in segments
    ]
    connection.execute(added.on_conflict_do_update(indexed_days.primary_key, set_=all_ids), rows)


def _add_owner(rows: pa.Table, collection: Collection) -> pa.Table:
    return rows.append_column(
        "collection_id", pa.repeat(pa.scalar(collection.collection_id, pa.int32()), len(rows))
    )
