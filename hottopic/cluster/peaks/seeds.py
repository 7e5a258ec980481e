"""Density peaks on the nearest-neighbour graph: many small clusters, each almost surely about one thing."""

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.cluster.peaks.search import Matches
from hottopic.vectorize.timing import weigh_gaps


def find_seeds(neighbours: Matches, hours: NDArray[np.float32], granularity: float) -> Labels:
    """Link each post to its most similar denser neighbour. Each tree of links, up to its peak, is a seed."""
    rows, cosines = neighbours
    posts = np.arange(len(rows))
    similarities = cosines * (1 - constants.TIME_WEIGHT * (1 - weigh_gaps(hours[:, None] - hours[rows])))
    density_rank = np.empty_like(posts)  # without ties, so that equal posts have one peak
    density_rank[np.argsort(-np.square(similarities).sum(axis=1), kind="stable")] = posts

    nearest = round(rows.shape[1] / max(granularity, 1))  # with fewer, more posts are peaks
    to_denser = similarities[:, :nearest] * (density_rank[rows[:, :nearest]] < density_rank[:, None])
    best = to_denser.argmax(axis=1)
    parents = np.where(to_denser[posts, best] >= constants.MIN_SEED_SIMILARITY, rows[posts, best], posts)
    while not np.array_equal(grandparents := parents[parents], parents):
        parents = grandparents
    return number_by_size(parents, least=2)
