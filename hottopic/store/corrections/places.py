"""Closing the holes that corrections leave in a ranking, and opening them again."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from sqlalchemy import BigInteger, Connection, func, literal, select, update
from sqlalchemy.dialects.postgresql import ARRAY

from hottopic.store.analyses.tables import topics

PLACES = ("rank", "size_rank", "influence_rank")
MEASURES = ("heat", "posts", "influence")  # by one of which each method ranks

Topic = Mapping[Any, Any]
Item = TypeVar("Item")


def read_places(connection: Connection, analysis_id: int) -> Sequence[Topic]:
    listed = select(*topics.c[("topic_id", "is_hot", *PLACES, *MEASURES)]).filter_by(analysis_id=analysis_id)
    return connection.execute(listed.order_by(topics.c.rank)).mappings().all()


def put_back(others: Iterable[Item], returning: Mapping[int, Item]) -> list[Item]:
    """Return the order from which the `returning`, given by their places from 1, were taken."""
    order = list(others)
    for place in sorted(returning):
        order.insert(place - 1, returning[place])
    return order


def restore_places(connection: Connection, others: Sequence[Topic], set_aside: Sequence[Topic]) -> None:
    """Make room for topics that were set aside. They kept their places, and the others their order."""
    orders = [
        put_back(sorted(others, key=lambda topic: topic[name]), {topic[name]: topic for topic in set_aside})
        for name in PLACES
    ]
    _write_places(connection, orders)


def close_places(connection: Connection, shown: Sequence[Topic], merged_ids: set[int]) -> None:
    """Number the topics from 1. A merged one starts from its best part's place, and passes weaker ones."""
    others = [topic for topic in shown if topic["topic_id"] not in merged_ids]
    # The store does not know the methods, so the measure that ranks is the one that the order follows best.
    pairs = list(pairwise(others))
    ranked_by = min(MEASURES, key=lambda name: sum(above[name] < below[name] for above, below in pairs))
    orders = []
    for name, measures in zip(PLACES, (["is_hot", ranked_by], ["posts"], ["influence"]), strict=True):
        order: list[Topic] = []
        for topic in sorted(shown, key=lambda topic: topic[name]):
            place, strength = len(order), [topic[each] for each in measures]
            if topic["topic_id"] in merged_ids:
                while place and [order[place - 1][each] for each in measures] < strength:
                    place -= 1
            order.insert(place, topic)
        orders.append(order)
    _write_places(connection, orders)


def _write_places(connection: Connection, orders: list[list[Topic]]) -> None:
    """Store each topic's place in the three orders, where it has changed."""
    places = [{topic["topic_id"]: place for place, topic in enumerate(order, 1)} for order in orders]
    moved = [
        topic["topic_id"]
        for topic in orders[0]
        if [topic[name] for name in PLACES] != [each[topic["topic_id"]] for each in places]
    ]
    columns = [moved, *([each[topic_id] for topic_id in moved] for each in places)]
    arrays = (literal(column, ARRAY(BigInteger)) for column in columns)
    new = func.unnest(*arrays).table_valued("topic_id", *PLACES).render_derived()
    change = update(topics).where(topics.c.topic_id == new.c.topic_id)
    # Negative at first, since no two topics may have one rank even for a moment.
    connection.execute(change.values(rank=-new.c.rank))
    connection.execute(change.values({name: new.c[name] for name in PLACES}))
