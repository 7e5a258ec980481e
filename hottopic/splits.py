"""A topic's split: how its posts divide among the values of the user's own columns."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.kept_columns import Column, read_field

MAX_VALUES = 10  # the commonest, of each column
PART_TYPE = pa.struct(
    {"field": pa.string(), "value": pa.string(), "posts": pa.int64(), "share": pa.float64()}
)


class Tally(NamedTuple):
    """How many posts of a topic or a story have one value."""

    owner: int
    field: str
    value: str
    posts: int


class Part(TypedDict):
    """The columns of the view `topic_splits` that have these names."""

    field: str
    value: str
    posts: int
    share: float


def list_parts(tallies: Iterable[Tally], fields: Sequence[str]) -> dict[int, list[Part]]:
    """Return each owner's split: the columns in the given order, and each one's commonest value first."""
    grouped = defaultdict(list)
    for tally in sorted(tallies, key=lambda each: (fields.index(each.field), -each.posts, each.value)):
        grouped[tally.owner, tally.field].append(tally)
    parts: dict[int, list[Part]] = defaultdict(list)
    for (owner, field), values in grouped.items():
        total = sum(each.posts for each in values)
        parts[owner] += [
            Part(field=field, value=each.value, posts=each.posts, share=each.posts / total)
            for each in values[:MAX_VALUES]
        ]
    return parts


def split_ranks(kept: Column, ranks: NDArray[np.int32], topics: int, fields: Sequence[str]) -> pa.Array:
    """Return the split of each of the first topics, given each post's `fields` and its topic's rank or 0."""
    is_listed = (ranks > 0) & (ranks <= topics)
    tallies = []
    for field in fields:
        values = pa.table({"rank": ranks[is_listed], "value": read_field(kept.filter(is_listed), field)})
        counted = values.drop_null().group_by(["rank", "value"]).aggregate([([], "count_all")])
        tallies += [Tally(row["rank"], field, row["value"], row["count_all"]) for row in counted.to_pylist()]
    parts = list_parts(tallies, fields)
    return pa.array([parts[rank] for rank in range(1, topics + 1)], pa.list_(PART_TYPE))
