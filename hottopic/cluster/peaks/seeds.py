"""Density peaks on the graph of neighbours: many small groups, each nearly sure to be about one thing."""

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.cluster.peaks.search import Matches
from hottopic.vectorize.timing import weigh_gaps

MIN_SIMILARITY = 0.27
LEADERS = 8  # how many of its nearest neighbours a post may follow; farther ones bridge stories
TIME_WEIGHT = 0.4


def find_seeds(neighbours: Matches, hours: NDArray[np.float32], granularity: float) -> Labels:
    """Let each post follow its most similar denser neighbour up to a peak."""
    rows, cosines = neighbours
    posts = np.arange(len(rows))
    similarities = cosines * (1 - TIME_WEIGHT + TIME_WEIGHT * weigh_gaps(hours[:, None] - hours[rows]))
    density_rank = np.empty_like(posts)  # with no ties, so that equal posts have one peak
    density_rank[np.argsort(-np.square(similarities).sum(axis=1), kind="stable")] = posts

    nearest = round(LEADERS / max(granularity, 1))  # with fewer to follow, more posts are peaks
    pull = similarities[:, :nearest] * (density_rank[rows[:, :nearest]] < density_rank[:, None])
    best = pull.argmax(axis=1)
    leaders = np.where(pull[posts, best] >= MIN_SIMILARITY, rows[posts, best], posts)
    while not np.array_equal(further := leaders[leaders], leaders):
        leaders = further
    return number_by_size(leaders, least=2)
