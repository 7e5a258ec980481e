"""Keeping a ranking's places in order, and without holes, when its topics shrink or go."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, select, update

from hottopic.store.analyses.tables import analyses, assignments, topics
from hottopic.store.conditions import is_among


def drop_topics(connection: Connection, topic_ids: list[int]) -> None:
    """Delete topics that have no post left. Their days are linked again, since a story may have ended."""
    if not topic_ids:
        return
    connection.execute(delete(assignments).where(is_among(assignments.c.topic_id, topic_ids)))
    gone = delete(topics).where(is_among(topics.c.topic_id, topic_ids)).returning(topics.c.analysis_id)
    for analysis_id in sorted(set(connection.scalars(gone))):
        renumber_topics(connection, analysis_id, set())
        connection.execute(update(analyses).filter_by(analysis_id=analysis_id).values(linked_at=None))


def renumber_topics(connection: Connection, analysis_id: int, halved: set[int]) -> None:
    """Number an analysis's topics from 1 again, by rank, by size and by influence.

    Topics keep their order of rank, except that the `halved` sink below those that have overtaken them.
    """
    names = ("topic_id", "rank", "size_rank", "influence_rank", "is_hot", "posts", "influence", "heat")
    listed = select(*(topics.c[name] for name in names)).filter_by(analysis_id=analysis_id)
    rows = list(connection.execute(listed.order_by(topics.c.rank)))
    cooled = set()
    for place in reversed([place for place, row in enumerate(rows) if row.topic_id in halved]):
        sinking = rows.pop(place)
        while place < len(rows) and (rows[place].heat > sinking.heat or rows[place].posts > sinking.posts):
            if not rows[place].is_hot:
                cooled.add(sinking.topic_id)
            place += 1
        rows.insert(place, sinking)

    by_size = _number(sorted(rows, key=lambda row: (-row.posts, row.size_rank)))
    by_influence = _number(sorted(rows, key=lambda row: (-row.influence, row.influence_rank)))
    changes = []
    for rank, row in enumerate(rows, 1):
        places = {"size_rank": by_size[row.topic_id], "influence_rank": by_influence[row.topic_id]}
        new = {"rank": rank, "is_hot": row.is_hot and row.topic_id not in cooled, **places}
        if any(getattr(row, name) != value for name, value in new.items()):
            # Negative at first, since no two topics may have one rank even for a moment.
            changes.append(new | {"rank": -rank, "id": row.topic_id})
    if changes:
        connection.execute(update(topics).where(topics.c.topic_id == bindparam("id")), changes)
        moved = update(topics).filter_by(analysis_id=analysis_id).where(topics.c.rank < 0)
        connection.execute(moved.values(rank=-topics.c.rank))


def _number(rows: Sequence[Row[*tuple[Any, ...]]]) -> dict[int, int]:
    return {row.topic_id: place for place, row in enumerate(rows, 1)}
