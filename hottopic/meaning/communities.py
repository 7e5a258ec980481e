"""Communities of a graph, by a consensus of runs of the Louvain method (Blondel et al. 2008)."""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.matrices.groups import list_rows
from hottopic.matrices.rows import add_rows, replace_values

MAX_SWEEPS = 20


def find_communities(edges: csr_array, resolution: float, runs: int) -> Labels:
    """Return each node's community, numbered by size. The same graph always gives the same result.

    One run depends much on the order of the nodes. So several run in different orders, and a last one on
    edges weighted by how often their ends were together (Lancichinetti and Fortunato 2012).
    """
    votes, starts = np.zeros(edges.nnz), list_rows(edges)
    for seed in range(runs):
        order = np.random.default_rng(seed).permutation(edges.shape[0])
        labels = _run_louvain(edges[order][:, order], resolution)[np.argsort(order)]
        votes += labels[starts] == labels[edges.indices]
    return _run_louvain(replace_values(edges, votes), 1)


def _run_louvain(edges: csr_array, resolution: float) -> Labels:
    """Move single nodes while that raises modularity, then whole communities, and so on in turn."""
    labels = np.arange(edges.shape[0], dtype=np.int32)
    while edges.sum() > 0:
        labels = _improve(edges, labels, resolution)
        between = add_rows(add_rows(edges, labels).T.tocsr(), labels)
        joined = _improve(between, np.arange(between.shape[0], dtype=np.int32), resolution)
        if joined.max() == labels.max():
            break
        labels = joined[labels]
    return labels


def _improve(edges: csr_array, labels: Labels, resolution: float) -> Labels:
    weights, degrees = edges.data.astype(np.float64), edges.sum(axis=1).astype(np.float64)
    starts, others = edges.indptr.astype(np.int64), edges.indices.astype(np.int64)
    return number_by_size(_move_nodes(starts, others, weights, degrees, labels.copy(), float(resolution)))


@njit(cache=True, nogil=True)
def _move_nodes(
    starts: NDArray[np.int64],
    others: NDArray[np.int64],
    weights: NDArray[np.float64],
    degrees: NDArray[np.float64],
    labels: Labels,
    resolution: float,
) -> Labels:
    """Move each node in turn to the neighbouring community to which it has most edges beyond chance."""
    volumes, ties = np.zeros(len(labels)), np.zeros(len(labels))
    total = 0.0
    for node in range(len(labels)):
        volumes[labels[node]] += degrees[node]
        total += degrees[node]
    for _ in range(MAX_SWEEPS):
        has_moved = False
        for node in range(len(labels)):
            for at in range(starts[node], starts[node + 1]):
                if others[at] != node:
                    ties[labels[others[at]]] += weights[at]
            best, chance = labels[node], resolution * degrees[node] / total
            volumes[best] -= degrees[node]
            best_gain = ties[best] - chance * volumes[best]
            for at in range(starts[node], starts[node + 1]):
                community = labels[others[at]]
                gain = ties[community] - chance * volumes[community]
                if gain > best_gain + 1e-9:
                    best, best_gain = community, gain
            for at in range(starts[node], starts[node + 1]):
                ties[labels[others[at]]] = 0
            has_moved |= best != labels[node]
            labels[node] = best
            volumes[best] += degrees[node]
        if not has_moved:
            break
    return labels
