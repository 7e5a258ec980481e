"""The one topic that stands for a merged story's several topics of a day."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection, Row, and_, case, func, insert, literal, null, select, update

from hottopic.link import LINK_DAYS
from hottopic.link.matching import NO_STORY
from hottopic.link.status import judge_statuses
from hottopic.link.stories import add_voices
from hottopic.store.analyses.tables import analyses, assignments, days, shown_analyses, topic_sides, topics
from hottopic.store.bulk import unpack
from hottopic.store.conditions import is_among
from hottopic.store.corrections.places import PLACES
from hottopic.store.database import fetch_bulky
from hottopic.store.posts.forgetting.traces import NOTHING
from hottopic.store.posts.tables import pruned_days, stored_posts

MAX_ENGAGEMENT = 2**63 - 1


def insert_merged(connection: Connection, analysis: Row[Any], parts: Sequence[Row[Any]]) -> int:
    """Add a topic with the posts and sides of parts that have been set aside. Returns its id.

    It has the name, title and examples of the largest part.
    """
    parts = sorted(parts, key=lambda part: (-part.posts, part.rank))
    lead, part_ids = parts[0], [part.topic_id for part in parts]
    in_turn = chain.from_iterable(zip_longest(*(part.keywords for part in parts)))
    keywords = {word.casefold(): word for word in filter(None, in_turn)}
    engagements = [part.engagement for part in parts if part.engagement is not None]
    row = {
        **{name: value for name, value in lead._asdict().items() if name != "topic_id"},
        **{name: min(getattr(part, name) for part in parts) for name in PLACES},
        **{name: sum(getattr(part, name) for part in parts) for name in ("posts", "influence", "heat")},
        "merged_from": lead.topic_id,
        "is_hot": any(part.is_hot for part in parts),
        "is_template": all(part.is_template for part in parts),
        "is_promotion": all(part.is_promotion for part in parts),
        "keywords": list(keywords.values())[: max(len(part.keywords) for part in parts)],
        "authors": None if lead.authors is None else _count_authors(connection, analysis, parts),
        "engagement": min(sum(engagements), MAX_ENGAGEMENT) if engagements else None,
    }
    topic_id: int = connection.execute(insert(topics).values(row).returning(topics.c.topic_id)).scalar_one()

    their_sides = select(topic_sides).where(is_among(topic_sides.c.topic_id, part_ids))
    sides = connection.execute(
        their_sides.order_by(topic_sides.c.posts.desc(), *topic_sides.primary_key)
    ).all()
    renumbering = []
    for number, side in enumerate(sides, 1):
        connection.execute(
            insert(topic_sides).values(side._asdict() | {"topic_id": topic_id, "side": number})
        )
        renumbering.append(
            ((assignments.c.topic_id == side.topic_id) & (assignments.c.side == side.side), number)
        )
    # Under a fuzzy method a post can be in several of the parts.
    members = select(
        literal(topic_id),
        assignments.c.post_key,
        func.least(func.sum(assignments.c.membership), 1),
        func.bool_or(assignments.c.is_primary),
        func.min(case(*renumbering)) if sides else null(),
    ).where(is_among(assignments.c.topic_id, part_ids))
    connection.execute(
        insert(assignments).from_select(list(assignments.c), members.group_by(assignments.c.post_key))
    )
    return topic_id


def _count_authors(connection: Connection, analysis: Row[Any], parts: Sequence[Row[Any]]) -> int:
    """Count once each author who wrote in several parts."""
    part_ids = [part.topic_id for part in parts]
    if not analysis.is_pruned:
        authors = (
            select(func.count(stored_posts.c.author.distinct()))
            .join_from(assignments, stored_posts, stored_posts.c.post_key == assignments.c.post_key)
            .where(is_among(assignments.c.topic_id, part_ids), assignments.c.is_primary)
        )
        return connection.execute(authors).scalar_one()
    kept = select(*pruned_days.c["traces", "members"]).where(pruned_days.c.traces.is_not(None))
    for packed in fetch_bulky(
        connection, kept.filter_by(collection_id=analysis.collection_id, day=analysis.day)
    ):
        traces, members = map(unpack, packed)
        keys = members["post_key"].filter(np.isin(members["topic_id"], part_ids))
        return len(np.setdiff1d(traces["author"].filter(pc.is_in(traces["post_key"], keys)), [NOTHING]))
    return int(max(part.authors for part in parts))  # the first release kept no more than this lower bound


def judge_merged(connection: Connection, analysis: Row[Any], story_ids: list[int]) -> None:
    """Give the day's topics of merged stories the status that follows from their merged past."""
    age = (literal(analysis.day) - days.c.day).label("age")
    is_theirs = (topics.c.analysis_id == analyses.c.analysis_id) & is_among(topics.c.story_id, story_ids)
    rows = connection.execute(
        select(age, days.c.posts.label("day_posts"), analyses.c.authors.label("day_authors"))
        .add_columns(*topics.c["topic_id", "story_id", "posts", "authors", "is_hot"])
        .select_from(shown_analyses.outerjoin(topics, is_theirs))
        .where(days.c.collection_id == analysis.collection_id, age.between(0, LINK_DAYS))
        .where((age == 0) | analyses.c.ranked_at.is_not(None))
    ).all()
    week = {each: _tabulate([row for row in rows if row.age == each]) for each in {row.age for row in rows}}
    if (today := week.pop(0, None)) is None:
        return
    stories = today["story_id"].to_numpy()
    has_past = np.isin(stories, [row.story_id for row in rows if row.age and row.story_id])
    statuses = judge_statuses(np.where(has_past, stories, NO_STORY), today, week)
    for topic_id, status in zip(today["topic_id"].to_pylist(), statuses.tolist(), strict=True):
        is_this = and_(topics.c.topic_id == topic_id, topics.c.analysis_id == analysis.analysis_id)
        connection.execute(update(topics).where(is_this).values(status=status))


def _tabulate(rows: Sequence[Row[Any]]) -> pa.Table:
    names = ("topic_id", "story_id", "posts", "authors")
    schema = pa.schema([*((name, pa.int64()) for name in names), ("is_hot", pa.bool_())])
    table = pa.Table.from_pylist([row._asdict() for row in rows if row.topic_id], schema)
    return add_voices(table, rows[0].day_authors, rows[0].day_posts)
