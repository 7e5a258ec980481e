"""Carrying what was decided for the sample over to the other posts, by their words."""

import numpy as np
from scipy.sparse import csr_array

from hottopic.cluster.peaks.centroids import Background, make_centroids
from hottopic.cluster.peaks.labels import Labels
from hottopic.cluster.peaks.search import find_matches
from hottopic.meaning.sampling import Sample
from hottopic.window import Window

CANDIDATES = 5
MIN_CHANGED_SHARE = 0.1  # of a topic's sampled posts; if fewer have left it, its other posts stay


def spread_labels(window: Window, before: Labels, sample: Sample, after: Labels) -> Labels:
    """Return every post's topic, given each post's topic `before` and each sampled post's `after`.

    A post outside the sample goes where sampled posts of its topic went. If they went several ways, it takes
    the one whose words it shares, weighted by how many took it. Themes have numbers above all of `before`.
    """
    labels = np.where(sample.places >= 0, after[sample.places], before)
    count = max(before.max(), after.max()) + 2  # the last place stands for no topic, so -1 finds it
    sampled = before[sample.rows]
    moves = csr_array((np.ones(len(after)), (sampled % count, after % count)), (count, count))
    has_changed = moves.diagonal() < (1 - MIN_CHANGED_SHARE) * moves.sum(axis=1)
    rows = np.flatnonzero((sample.places < 0) & has_changed[before] & (np.diff(window.presence.indptr) > 0))
    if not len(rows) or after.max() < 0:
        return labels
    centroids = make_centroids(after, Background(window.presence[sample.rows], window.novelty))
    candidates, similarities = find_matches(window.presence[rows], centroids.vectors, CANDIDATES)
    taken = moves[np.repeat(before[rows], CANDIDATES), candidates.ravel()].reshape(candidates.shape)
    # One shared word is enough to choose among themes, but not to bring a post into an event.
    may_enter = (candidates > before.max()) | (before[rows] >= 0)[:, None]
    scores = similarities * np.sqrt(taken) * may_enter
    best = candidates[np.arange(len(rows)), scores.argmax(axis=1)]
    labels[rows] = np.where(scores.max(axis=1) > 0, best, before[rows])
    return labels
