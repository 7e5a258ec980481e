"""Merging clusters whose centroids are similar."""

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.centroids import Centroids
from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.cluster.peaks.search import find_matches
from hottopic.matrices.groups import count_members
from hottopic.vectorize.timing import compare_timing


def merge_clusters(
    labels: Labels, centroids: Centroids, hours: NDArray[np.float32], threshold: float
) -> Labels:
    """Merge each cluster into the most similar larger one, if their similarity reaches the threshold."""
    sizes = count_members(labels)
    larger, scores = find_matches(
        centroids.vectors, centroids.targets, constants.CANDIDATES, earlier_only=True
    )
    scores *= (1 + constants.SAMPLING_LOSS / np.sqrt(sizes))[:, None]
    scores *= ((1 + compare_timing(labels, hours, larger)) / 2) ** constants.TIMING_POWER
    clusters, best = np.arange(len(sizes)), scores.argmax(axis=1)
    return join_pairs(labels, larger[clusters, best], scores[clusters, best], threshold)


def join_pairs(
    labels: Labels, partners: NDArray[np.integer], scores: NDArray[np.floating], threshold: float
) -> Labels:
    """Join each cluster to its partner if its score reaches the threshold, and number the result by size.

    A cluster either joins another or is joined, whichever has the higher score. That prevents chaining, by
    which two unrelated stories would be linked through a third.
    """
    is_joining = (scores >= threshold) & (scores >= scores[partners])
    is_joining[partners[is_joining]] = False
    return number_by_size(np.append(np.where(is_joining, partners, np.arange(len(partners))), -1)[labels])
