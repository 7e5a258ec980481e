"""Who spoke in each topic, and how far they were heard."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.posts import COUNTS
from hottopic.rank.influence import measure_influence

PRIOR_POSTS = 20  # a topic's own mean influence counts for half once this many of its posts have counts


def number_authors(posts: pa.Table) -> NDArray[np.int64]:
    """Return a number for each post's author. A post with none is its own."""
    named = posts["author"].combine_chunks().dictionary_encode()
    numbers = named.indices.fill_null(-1).to_numpy().astype(np.int64)
    return np.where(numbers < 0, len(numbers) + np.arange(len(numbers)), numbers)


def add_by_author(
    labels: NDArray[np.int32], authors: NDArray[np.int64], *values: NDArray[np.floating]
) -> list[NDArray[np.floating]]:
    """For each of `values`, add up in each topic the largest value of each author."""
    placed = np.flatnonzero(labels >= 0)
    keys = labels[placed].astype(np.int64) << 32 | authors[placed]
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    rows = placed[order]
    return [np.bincount(labels[rows[starts]], np.maximum.reduceat(value[rows], starts)) for value in values]


def find_counted(posts: pa.Table) -> NDArray[np.bool_]:
    """Tell which posts have any known count."""
    return np.any([pc.is_valid(posts[name]).to_numpy() for name in COUNTS], axis=0)


def estimate_influence(posts: pa.Table, labels: NDArray[np.int32]) -> NDArray[np.float64]:
    """Return each post's influence. One with no counts gets its topic's mean, shrunk toward the day's.

    Some sources give counts for only a sample of posts, and a topic must not gain by having been sampled.
    """
    influence, is_counted = measure_influence(posts), find_counted(posts)
    if not is_counted.any():
        return influence
    totals = np.bincount(labels + 1, influence * is_counted) + PRIOR_POSTS * influence[is_counted].mean()
    means = totals / (np.bincount(labels + 1, is_counted) + PRIOR_POSTS)
    return np.where(is_counted, influence, means[labels + 1])
