"""Carrying what was decided for the sample over to the other posts, by their words."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks.centroids import Background, make_centroids
from hottopic.cluster.peaks.labels import Labels
from hottopic.cluster.peaks.search import find_matches
from hottopic.meaning import constants
from hottopic.meaning.sampling import Sample
from hottopic.window import Window


def spread_labels(
    window: Window, sample: Sample, before: Labels, after: Labels, is_loose: NDArray[np.bool_]
) -> Labels:
    """Return every post's topic.

    A post outside the sample goes where sampled posts of its topic went. If they went several ways, it takes
    the one whose words it shares, weighted by how many took it. A post of a loose topic, or of none, may also
    enter any theme that its words match better than they match everything else.

    Parameters
    ----------
    before : each post's topic by words.
    after : each sampled post's new topic. Themes have numbers above all of `before`.
    is_loose : for each topic of `before`, and last for the posts in none.
    """
    labels = np.where(sample.places >= 0, after[sample.places], before)
    count, sampled = max(before.max(), after.max()) + 2, before[sample.rows]
    is_placed = (sampled >= 0) & (after >= 0)
    moves = csr_array((np.ones(is_placed.sum()), (sampled[is_placed], after[is_placed])), (count, count))
    has_changed = moves.diagonal() < (1 - constants.MIN_CHANGED_SHARE) * moves.sum(axis=1)
    rows = np.flatnonzero((sample.places < 0) & (has_changed[before] | is_loose[before]))
    if not len(rows) or after.max() < 0:
        return labels

    centroids = make_centroids(after, Background(window.presence[sample.rows], window.novelty))
    candidates, similarities = find_matches(window.presence[rows], centroids.vectors, constants.CANDIDATES)
    votes = moves[np.repeat(before[rows], constants.CANDIDATES), candidates.ravel()].reshape(candidates.shape)
    votes[:, 0] += is_loose[before[rows]] & (candidates[:, 0] > before.max())
    scores = similarities * np.sqrt(votes)
    best = candidates[np.arange(len(rows)), scores.argmax(axis=1)]
    otherwise = np.where(is_loose[before[rows]], before[rows], moves.argmax(axis=1)[before[rows]])
    labels[rows] = np.where(scores.max(axis=1) > 0, best, otherwise)
    return labels
