"""Giving each post to the group that it fits best, or to none."""

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks.labels import Labels
from hottopic.cluster.peaks.profiles import Background, make_profiles
from hottopic.cluster.peaks.search import Matches, find_matches

CANDIDATES = 3
MIN_FIT = 0.065
LEAST_SUPPORT = 0.07  # so that terms alone can place a post whose neighbours are all elsewhere


def choose_groups(labels: Labels, background: Background, neighbours: Matches) -> NDArray[np.int32]:
    """Judge a post's fit by its terms, and by the share of its neighbours that are in the group.

    The neighbours are what suits one bar to every collection. Where all posts are on some topic, those of a
    loosely worded post are in its topic and draw it in. In a stream, those of chatter are other chatter.
    """
    profiles = make_profiles(labels, background)
    groups, cosines = find_matches(background.vectors, profiles.targets, CANDIDATES)
    is_in_group = labels[neighbours.rows][:, None, :] == groups[:, :, None]
    support = np.einsum("pgn,pn->pg", is_in_group, neighbours.scores)
    support /= neighbours.scores.sum(axis=1, keepdims=True) + 1e-9
    fit = cosines * np.sqrt(support + LEAST_SUPPORT)
    posts, best = np.arange(len(labels)), fit.argmax(axis=1)
    return np.where(fit[posts, best] >= MIN_FIT, groups[posts, best], -1)
