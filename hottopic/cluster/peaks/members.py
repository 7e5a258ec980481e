"""Assigning each post to the cluster that it fits best, or to none."""

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.centroids import Background, make_centroids
from hottopic.cluster.peaks.labels import Labels
from hottopic.cluster.peaks.search import Matches, find_matches


def assign_posts(labels: Labels, background: Background, neighbours: Matches) -> NDArray[np.int32]:
    """Return each post's best cluster, or -1 if its fit is below the threshold.

    Fit combines the similarity to the centroid with support: the share of the post's nearest neighbours that
    are in the cluster. Support lets one threshold serve every kind of collection. Where all posts are on some
    topic, a loosely worded post has its neighbours in that topic. In a stream, chatter has other chatter.
    """
    centroids = make_centroids(labels, background)
    clusters, similarities = find_matches(background.vectors, centroids.targets, constants.CANDIDATES)
    is_in_cluster = labels[neighbours.rows][:, None, :] == clusters[:, :, None]
    support = np.einsum("pcn,pn->pc", is_in_cluster, neighbours.scores)
    support /= neighbours.scores.sum(axis=1, keepdims=True) + 1e-9
    fit = similarities * np.sqrt(support + constants.SUPPORT_SMOOTHING)
    posts, best = np.arange(len(labels)), fit.argmax(axis=1)
    # Among a few dozen posts most words occur once and are discounted, so one shared word scores highly.
    threshold = constants.MIN_FIT * (1 + 2 / (1 + (background.posts / constants.SMALL_WINDOW_POSTS) ** 2))
    return np.where(fit[posts, best] >= threshold, clusters[posts, best], -1)
