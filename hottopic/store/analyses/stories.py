"""Stored topics' stories, and how far each day is linked."""

from dataclasses import dataclass
from datetime import date
from itertools import starmap

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sqlalchemy import BigInteger, Connection, Sequence, Text, func, literal, select, update
from sqlalchemy.dialects.postgresql import ARRAY

from hottopic.store.analyses.tables import analyses, days, shown_analyses, topics
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection
from hottopic.store.corrections.detected import DETECTED_TOPICS, OWN_STORY, is_of_stories
from hottopic.store.corrections.places import put_back

STORY_IDS, LINK_VERSIONS = Sequence("story_ids"), Sequence("link_versions")
COPIED_TOPIC = pa.schema(
    [
        *((name, pa.int64()) for name in ("topic_id", "story_id", "posts", "authors", "aside_at")),
        ("is_hot", pa.bool_()),
        *((name, pa.string()) for name in ("status", "centre_terms", "centre_weights")),
    ]
)


@dataclass
class LinkState:
    """How far one day's analysis is linked."""

    analysis_id: int
    day: date
    posts: int
    authors: int | None
    is_linked: bool
    version: int | None  # changes when its topics or their stories do
    basis: list[int | None] | None  # the version of each earlier day that it was linked to


def list_link_states(connection: Connection, collection: Collection) -> list[LinkState]:
    """Return the ranked days, the earliest first."""
    columns = analyses.c.analysis_id, days.c.day, days.c.posts, analyses.c.authors
    linking = analyses.c.linked_at.is_not(None), analyses.c.link_version, analyses.c.link_basis
    rows = connection.execute(
        select(*columns, *linking)
        .select_from(shown_analyses)
        .where(days.c.collection_id == collection.collection_id, analyses.c.ranked_at.is_not(None))
        .order_by(days.c.day)
    )
    return list(starmap(LinkState, rows))


def lock_link_state(connection: Connection, state: LinkState) -> None:
    """Wait for any ranking at work on the day, and bring `state` up to date with it."""
    locked = (
        select(analyses.c.linked_at.is_not(None), analyses.c.authors)
        .where(analyses.c.analysis_id == state.analysis_id)
        .with_for_update(key_share=True)
    )
    state.is_linked, state.authors = connection.execute(locked).one()


def load_topics(connection: Connection, analysis_id: int) -> pa.Table:
    """Return what linking reads of an analysis's topics, by rank. A topic with no story has story_id 0.

    They are the detector's own, so that corrections never change how days are linked.
    """
    # COPY's text has no arrays, so they travel with spaces between their elements.
    copied = copy_out(
        connection,
        COPIED_TOPIC,
        """(select rank, topic_id, posts, authors, is_hot,
                   coalesce(own_story_id, story_id, 0) as story_id, coalesce(own_status, status) as status,
                   case when set_aside_from notnull then rank end as aside_at,
                   nullif(array_to_string(centre_terms, ' '), '') as centre_terms,
                   nullif(array_to_string(centre_weights, ' '), '') as centre_weights
            from topics
            where analysis_id = %(analysis_id)s and merged_from is null or set_aside_from = %(analysis_id)s
           ) linked order by rank""",
        analysis_id=analysis_id,
    )
    aside_at = copied["aside_at"].fill_null(0).to_numpy()
    if aside_at.any():
        returning = {aside_at[row]: row for row in np.flatnonzero(aside_at)}
        copied = copied.take(put_back(np.flatnonzero(aside_at == 0), returning))
    copied = copied.drop_columns("aside_at")
    for name, kind in (("centre_terms", pa.string()), ("centre_weights", pa.float32())):
        lists = pc.split_pattern(copied[name], " ").fill_null([]).cast(pa.list_(kind))
        copied = copied.drop_columns(name).append_column(name, lists)
    return copied


def list_used_ids(
    connection: Connection, collection: Collection, before: date, story_ids: list[int]
) -> list[int]:
    """Return those of the ids that a topic of an earlier day has."""
    if not story_ids:
        return []
    used = (
        select(OWN_STORY)
        .distinct()
        .select_from(DETECTED_TOPICS)
        .where(days.c.collection_id == collection.collection_id, days.c.day < before)
        .where(is_of_stories(story_ids))
    )
    return list(connection.scalars(used))


def draw_story_ids(connection: Connection, count: int) -> list[int]:
    return list(
        connection.scalars(select(STORY_IDS.next_value()).select_from(func.generate_series(1, count)))
    )


def save_stories(
    connection: Connection, stored: pa.Table, stories: NDArray[np.int64], statuses: NDArray[np.str_]
) -> None:
    """Set the story and status of the topics that `load_topics` gave, where they differ."""
    differs = (stories != stored["story_id"].to_numpy()) | (statuses != stored["status"].to_numpy())
    if not differs.any():
        return
    changes = func.unnest(
        literal(stored["topic_id"].filter(differs).to_pylist(), ARRAY(BigInteger)),
        literal(stories[differs].tolist(), ARRAY(BigInteger)),
        literal(statuses[differs].tolist(), ARRAY(Text)),
    )
    new = changes.table_valued("topic_id", "story_id", "status").render_derived()
    connection.execute(
        update(topics)
        .where(topics.c.topic_id == new.c.topic_id)
        .values(story_id=new.c.story_id, status=new.c.status)
    )


def mark_linked(connection: Connection, state: LinkState, basis: list[int | None], has_changed: bool) -> None:
    version = LINK_VERSIONS.next_value() if has_changed else analyses.c.link_version
    state.version = connection.scalar(
        update(analyses)
        .where(analyses.c.analysis_id == state.analysis_id)
        .values(linked_at=func.now(), link_basis=basis, link_version=version)
        .returning(analyses.c.link_version)
    )
