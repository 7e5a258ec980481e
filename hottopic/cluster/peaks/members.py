"""Assigning each post to the cluster that it fits best, or to none."""

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.centroids import Background, Centroids
from hottopic.cluster.peaks.labels import Labels
from hottopic.cluster.peaks.search import Matches, find_matches
from hottopic.matrices.threads import map_blocks


def assign_posts(
    labels: Labels, centroids: Centroids, background: Background, neighbours: Matches
) -> NDArray[np.int32]:
    """Return each post's best cluster, or -1 if its fit is below the threshold.

    Fit combines the similarity to the centroid with support: the share of the post's nearest neighbours that
    are in the cluster. Support lets one threshold serve every kind of collection. Where all posts are on some
    topic, a loosely worded post has its neighbours in that topic. In a stream, chatter has other chatter.
    """
    clusters, similarities = find_matches(background.vectors, centroids.targets, constants.CANDIDATES)
    thresholds = _find_thresholds(background)

    def choose(part: slice) -> NDArray[np.int32]:
        is_in_cluster = labels[neighbours.rows[part]][:, None, :] == clusters[part, :, None]
        support = np.einsum("pcn,pn->pc", is_in_cluster, neighbours.scores[part])
        support /= neighbours.scores[part].sum(axis=1, keepdims=True) + 1e-9
        fit = similarities[part] * np.sqrt(support + constants.SUPPORT_SMOOTHING)
        best = np.arange(len(fit)), fit.argmax(axis=1)
        return np.where(fit[best] >= thresholds[part], clusters[part][best], -1)

    return map_blocks(choose, len(labels))


def _find_thresholds(background: Background) -> NDArray[np.floating]:
    """Return the fit that each post needs, which follows the similarity that it would reach by chance.

    A long post has more chances to share a word with any centroid. And among a few dozen posts most words
    occur once and are discounted, so that a single shared word scores highly.
    """
    smallness = 1 / (1 + (background.posts / constants.SMALL_WINDOW_POSTS) ** 2)
    return constants.MIN_FIT * np.sqrt(np.diff(background.presence.indptr).clip(min=1)) * (1 + 2 * smallness)
