"""The array types of this package, and operations on groups that need no slow sort."""

import numpy as np
from numpy.typing import NDArray

from hottopic.matrices.arrays import Floats
from hottopic.matrices.groups import list_distinct

Flags = NDArray[np.bool_]
Places = NDArray[np.intp]


def find_best(groups: Places, scores: Floats) -> Places:
    """Return the place of the highest score of each group that has one. Of equals the first wins."""
    highest = np.full(groups.max(initial=-1) + 1, -np.inf)
    np.maximum.at(highest, groups, scores)
    winners = np.flatnonzero(scores == highest[groups])
    firsts = np.full(len(highest), len(groups))
    np.minimum.at(firsts, groups[winners], winners)
    return firsts[firsts < len(groups)]


def list_distinct_pairs(firsts: Places, seconds: Places) -> tuple[Places, Places]:
    """Return each pair once, in order."""
    keys = list_distinct(firsts << 32 | seconds).astype(np.intp, copy=False)
    return keys >> 32, keys & 0xFFFFFFFF


def add_by(groups: NDArray[np.integer], values: NDArray, count: int = 0) -> Floats:
    """Return the sum of each group's values, for at least `count` groups."""
    return np.bincount(groups, values, count).astype(float, copy=False)
