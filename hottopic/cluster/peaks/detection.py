"""The detector's steps, in order."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.cluster.peaks.members import choose_groups
from hottopic.cluster.peaks.merging import merge_groups
from hottopic.cluster.peaks.profiles import Background
from hottopic.cluster.peaks.search import find_neighbours
from hottopic.cluster.peaks.seeds import find_seeds
from hottopic.errors import HottopicError
from hottopic.matrices.rows import find_originals, mark_presence, replace_values, scale_rows

GRANULARITY_RANGE = (0.1, 10.0)
NEIGHBOURS = 10
UNSHARED_WEIGHT = 0.3
MIN_POSTS = 3
MIN_LIKENESS = 0.6
# The bar for each round of merging, as a multiple of MIN_LIKENESS, so that the surest merges come first.
# Posts choose their groups anew after each pass.
PASSES = ((1.5, 1.2), (1, 1), (1, 1))


def check_granularity(granularity: float) -> None:
    lowest, highest = GRANULARITY_RANGE
    if not lowest <= granularity <= highest:
        raise HottopicError(f"The granularity must be from {lowest:g} to {highest:g}, not {granularity:g}.")


def find_topics(
    vectors: csr_array, hours: NDArray[np.floating], novelty: NDArray[np.float64] | None, granularity: float
) -> Labels:
    """Label posts by topic. `vectors` is posts x terms, with positive weights, in order of time."""
    if len(hours) < MIN_POSTS:
        return np.full(len(hours), -1, np.int32)
    originals = find_originals(vectors)
    kept, copies = _thin_copies(originals)
    distinct, times = vectors[kept], (hours[kept] - hours.min()).astype(np.float32)
    background = Background(mark_presence(distinct), novelty)

    neighbours = find_neighbours(_discount_unshared(distinct, background), NEIGHBOURS)
    labels = find_seeds(neighbours, times, granularity)
    for bars in PASSES:
        for bar in bars:
            labels = merge_groups(labels, background, times, bar * MIN_LIKENESS * granularity)
        labels = number_by_size(choose_groups(labels, background, neighbours), MIN_POSTS, copies)

    labels = labels[np.searchsorted(kept, originals)]
    # Copies that fit no group, however common their words, are a topic if there are enough of them.
    is_left = (labels < 0) & (np.diff(vectors.indptr) > 0)
    return number_by_size(np.where(is_left, len(labels) + originals, labels), MIN_POSTS)


def _discount_unshared(vectors: csr_array, background: Background) -> csr_array:
    """A term that no other post has can match nothing, and at full weight a typo would set its post apart."""
    weights = np.where(background.posts_with_term > 1, 1, UNSHARED_WEIGHT).astype(np.float32)
    return scale_rows(replace_values(vectors, vectors.data * weights[vectors.indices]))


def _thin_copies(originals: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the rows to cluster, and how many posts each stands for.

    Two copies of a text are enough to seed a group. More would crowd out every other neighbour.
    """
    rows = np.arange(len(originals))
    repeats = rows[originals != rows]
    _, firsts, later_copies = np.unique(originals[repeats], return_index=True, return_counts=True)
    copies = (originals == rows).astype(np.intp)
    copies[repeats[firsts]] = later_copies
    return rows[copies > 0], copies[copies > 0]
