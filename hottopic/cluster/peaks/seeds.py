"""Density peaks on the nearest-neighbour graph: many small clusters, each almost surely about one thing."""

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.cluster.peaks.search import Matches
from hottopic.matrices.threads import map_blocks
from hottopic.vectorize.timing import weigh_gaps


def find_seeds(neighbours: Matches, hours: NDArray[np.float32], granularity: float) -> Labels:
    """Link each post to its most similar denser neighbour. Each tree of links, up to its peak, is a seed."""
    rows, cosines = neighbours
    posts = np.arange(len(rows))

    def weigh_by_time(part: slice) -> NDArray[np.floating]:
        return cosines[part] * (
            1 - constants.TIME_WEIGHT * (1 - weigh_gaps(hours[part, None] - hours[rows[part]]))
        )

    similarities = map_blocks(weigh_by_time, len(posts))
    densities = map_blocks(lambda part: np.square(similarities[part]).sum(axis=1), len(posts))
    nearest = round(rows.shape[1] / max(granularity, 1))  # with fewer, more posts are peaks

    def find_parents(part: slice) -> NDArray[np.intp]:
        others, own = rows[part, :nearest], densities[part, None]
        # A tie goes to the earlier post, so that equal posts have one peak.
        is_denser = (densities[others] > own) | ((densities[others] == own) & (others < posts[part, None]))
        to_denser = similarities[part, :nearest] * is_denser
        best = np.arange(len(others)), to_denser.argmax(axis=1)
        return np.where(to_denser[best] >= constants.MIN_SEED_SIMILARITY, others[best], posts[part])

    parents = map_blocks(find_parents, len(posts))
    while not np.array_equal(grandparents := parents[parents], parents):
        parents = grandparents
    return number_by_size(parents, least=2)
