"""Counting, numbering and choosing within many groups at once, without a loop over them."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.arrays import Floats, Places


def count_members(labels: NDArray[np.integer]) -> NDArray[np.intp]:
    """Return how many have each label. Label -1 is left out."""
    return np.bincount(labels + 1, minlength=1)[1:]


def add_by(groups: NDArray[np.integer], values: NDArray, count: int = 0) -> Floats:
    """Return the sum of each group's values, for at least `count` groups."""
    return np.bincount(groups, values, count).astype(float, copy=False)


def find_best(groups: Places, scores: Floats) -> Places:
    """Return the place of the highest score of each group that has one. A tie goes to the first."""
    highest = np.full(groups.max(initial=-1) + 1, -np.inf)
    np.maximum.at(highest, groups, scores)
    winners = np.flatnonzero(scores == highest[groups])
    firsts = np.full(len(highest), len(groups))
    np.minimum.at(firsts, groups[winners], winners)
    return firsts[firsts < len(groups)]


def choose_best(
    groups: NDArray[np.integer], scores: NDArray[np.floating], most: int | NDArray[np.number]
) -> Places:
    """Return the places of each group's highest scores, by group and best first. A tie goes to the first.

    `most` is one number, or one for each group. No score may be negative.
    """
    # Floats that are not negative sort as their bits do, and one integer key sorts much faster than two keys.
    keys = (groups.astype(np.int64) << 32) - scores.astype(np.float32).view(np.int32)
    order = np.argsort(keys, kind="stable")
    ordered = groups[order]
    return order[number_within(ordered) < (most if isinstance(most, int) else most[ordered])]


def keep_heaviest(matrix: csr_array, most: int) -> csr_array:
    """Cut each row to its largest values, stored with the largest first."""
    kept = choose_best(list_rows(matrix), matrix.data, most)
    offsets = np.append(0, np.diff(matrix.indptr).clip(max=most).cumsum())
    return csr_array((matrix.data[kept].astype(np.float32), matrix.indices[kept], offsets), matrix.shape)


def number_within(groups: NDArray[np.integer]) -> NDArray[np.intp]:
    """Number the members of each group from 0. The groups must be in order."""
    sizes = np.bincount(groups)
    return np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)


def list_rows(matrix: csr_array) -> NDArray[np.intp]:
    """Return the row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def gather_lists(groups: NDArray[np.integer], values: pa.Array, count: int) -> pa.ListArray:
    """Return a list of values for each of `count` groups. The groups must be in order."""
    return pa.ListArray.from_arrays(np.searchsorted(groups, np.arange(count + 1)).astype(np.int32), values)


def pair_keys(first: NDArray[np.integer], second: NDArray[np.integer]) -> NDArray[np.int64]:
    """Pack pairs of numbers below 2**31 into keys that sort as the pairs do. `key >> 32` is the first."""
    return first.astype(np.int64) << 32 | second


def number_keys(keys: NDArray[np.integer]) -> NDArray[np.intp]:
    """Number the distinct keys from 0, as they first appear. Arrow's hashing is faster than sorting."""
    numbers: NDArray[np.intp] = pa.array(keys).dictionary_encode().indices.to_numpy().astype(np.intp)
    return numbers


def list_distinct(keys: NDArray[np.integer]) -> NDArray[np.integer]:
    """Return the distinct keys in order, many times faster than `np.unique`. None may be negative."""
    keys = np.sort(keys)
    return keys[np.diff(keys, prepend=-1) > 0]


def list_distinct_pairs(firsts: NDArray[np.integer], seconds: NDArray[np.integer]) -> tuple[Places, Places]:
    """Return each pair once, in order."""
    keys = list_distinct(pair_keys(firsts, seconds)).astype(np.intp, copy=False)
    return keys >> 32, keys & 0xFFFFFFFF


def count_distinct(labels: NDArray[np.integer], values: NDArray[np.integer], count: int) -> NDArray[np.intp]:
    """Return how many distinct values each of `count` labels has. A label or a value of -1 is left out."""
    is_counted = (labels >= 0) & (values >= 0)
    return np.bincount(list_distinct_pairs(labels[is_counted], values[is_counted])[0], minlength=count)


def find_firsts(keys: NDArray[np.integer]) -> NDArray[np.intp]:
    """Return the place at which each distinct key first occurs, in order of the keys."""
    order = np.argsort(keys)
    return np.minimum.reduceat(order, np.flatnonzero(np.diff(keys[order], prepend=-1)))
