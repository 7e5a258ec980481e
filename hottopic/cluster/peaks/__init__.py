"""The default detector."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from hottopic.cluster.method import Clustering, Method
from hottopic.cluster.peaks.neighbours import find_neighbours
from hottopic.day import Day
from hottopic.errors import HottopicError
from hottopic.options import Options
from hottopic.vectorize.bursts import weigh_terms

GRANULARITY_RANGE = (0.1, 10.0)


def cluster_day(day: Day, vectors: csr_array, options: Options) -> Clustering:
    total = vectors.shape[0]
    if not total:
        return Clustering(np.empty(0, np.int32))
    rows, similarities = find_neighbours(vectors, 15, 1000)
    density = similarities.sum(axis=1) - np.arange(total) * 1e-9
    is_parent = (similarities >= 0.25 * options.granularity) & (density[rows] > density[:, None])
    children = np.flatnonzero(is_parent.any(axis=1))
    parents = rows[children, is_parent[children].argmax(axis=1)]
    links = csr_array((np.ones(len(children)), (children, parents)), (total, total))
    groups = connected_components(links, directed=False)[1]
    labels = np.where(np.bincount(groups)[groups] >= 3, groups, -1)
    return Clustering((np.unique(np.append(labels, -1), return_inverse=True)[1][:-1] - 1).astype(np.int32))


def check_options(posts: int, options: Options) -> None:
    if options.topics is not None:
        raise HottopicError(
            "The method peaks finds the number of topics itself. "
            "For broader or finer topics use --granularity, not --topics."
        )
    if options.parameters:
        raise HottopicError(
            f"The method peaks has no parameter {min(options.parameters)!r}. Its one setting is --granularity."
        )
    lowest, highest = GRANULARITY_RANGE
    if not lowest <= options.granularity <= highest:
        raise HottopicError(
            f"The granularity must be from {lowest:g} to {highest:g}, not {options.granularity:g}."
        )


METHOD = Method(weigh_terms, cluster_day, "heat", check_options, reads_history=True)
