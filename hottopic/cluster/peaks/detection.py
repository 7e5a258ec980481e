"""From vectors to topics: seeds, then passes of merging clusters and assigning posts."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.centroids import Background, Centroids, make_centroids
from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.cluster.peaks.members import assign_posts
from hottopic.cluster.peaks.merging import merge_clusters
from hottopic.cluster.peaks.search import find_neighbours
from hottopic.cluster.peaks.seeds import find_seeds
from hottopic.errors import HottopicError
from hottopic.matrices.rows import find_originals, mark_presence
from hottopic.matrices.threads import run_together

GRANULARITY_RANGE = (0.1, 10.0)


def check_granularity(granularity: float) -> None:
    lowest, highest = GRANULARITY_RANGE
    if not lowest <= granularity <= highest:
        raise HottopicError(f"The granularity must be from {lowest:g} to {highest:g}, not {granularity:g}.")


def may_have_topics(vectors: csr_array) -> bool:
    """Tell whether enough posts share a term with another. On a day of a few posts, they seldom do."""
    if vectors.shape[0] > constants.SMALL_WINDOW_POSTS:  # so many posts nearly always do
        return True
    is_shared = np.bincount(vectors.indices)[vectors.indices] > 1
    shared_before = np.append(0, is_shared.cumsum())[vectors.indptr]
    return int(np.count_nonzero(np.diff(shared_before))) >= constants.MIN_POSTS


def find_topics(
    vectors: csr_array, hours: NDArray[np.floating], novelty: NDArray[np.float64] | None, granularity: float
) -> Labels:
    """Return each post's topic, numbered from the largest, or -1.

    Parameters
    ----------
    vectors : sparse array of shape (posts, terms)
        Positive term weights, with the posts in order of time.
    hours : array of shape (posts,)
        When each post was made.
    novelty : array of shape (terms,) or None
        From 0 for a term at its usual rate to 1 for a new one. None if there is no history.
    granularity : float
        Multiplies the threshold for merging.
    """
    if len(hours) < constants.MIN_POSTS:
        return np.full(len(hours), -1, np.int32)
    originals = find_originals(vectors)
    kept, copies = _thin_copies(originals)
    distinct, times = vectors[kept], (hours[kept] - hours.min()).astype(np.float32)
    background = Background(mark_presence(distinct), novelty)

    neighbours, _ = run_together(
        lambda: find_neighbours(background.discount_unshared(distinct), constants.NEIGHBOURS),
        lambda: background.vectors,  # cached, for assigning posts
        values=distinct.nnz,
    )
    labels = find_seeds(neighbours, times, granularity)
    for _ in range(constants.PASSES):
        if labels.max() < 0:
            break
        merged, centroids = _merge_in_rounds(
            labels, background, times, constants.MERGE_THRESHOLD * granularity
        )
        assigned = assign_posts(merged, centroids, background, neighbours)
        before, labels = labels, number_by_size(assigned, constants.MIN_POSTS, copies)
        if np.array_equal(labels, before):
            break

    labels = labels[np.searchsorted(kept, originals)]
    # Copies that fit no cluster, however common their words, are a topic if there are enough of them.
    is_left = (labels < 0) & (np.diff(vectors.indptr) > 0)
    return number_by_size(np.where(is_left, len(labels) + originals, labels), constants.MIN_POSTS)


def _merge_in_rounds(
    labels: Labels, background: Background, hours: NDArray[np.float32], threshold: float
) -> tuple[Labels, Centroids]:
    centroids = make_centroids(labels, background)
    for _ in range(constants.MERGE_ROUNDS):
        merged = merge_clusters(labels, centroids, hours, threshold)
        if np.array_equal(merged, labels):
            break
        labels, centroids = merged, make_centroids(merged, background)
    return labels, centroids


def _thin_copies(originals: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the rows to cluster, and how many posts each stands for.

    Two copies of a text are enough to form a seed. More would fill the lists of nearest neighbours.
    """
    rows = np.arange(len(originals))
    repeats = rows[originals != rows]
    _, firsts, later_copies = np.unique(originals[repeats], return_index=True, return_counts=True)
    copies = (originals == rows).astype(np.intp)
    copies[repeats[firsts]] = later_copies
    return rows[copies > 0], copies[copies > 0]
