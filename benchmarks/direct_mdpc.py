"""MDPC straight from the paper's steps, on an n x n matrix: the yardstick for ours, in result and speed."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.metrics.pairwise import cosine_distances


def cluster_directly(vectors: csr_array, count: int) -> tuple[NDArray, NDArray, NDArray]:
    """Return the labels, rho and delta."""
    distances = cosine_distances(vectors.astype(np.float64))
    farthest = distances.max(axis=1)
    np.fill_diagonal(distances, np.inf)
    cutoff = max((farthest.max() + distances.min()) / 2, 1e-6)
    rho = np.exp(-((distances / cutoff) ** 2)).sum(axis=1)
    order = np.argsort(-rho.round(8), kind="stable")
    delta = farthest.copy()
    for place, post in enumerate(order[1:], 1):
        delta[post] = distances[post, order[:place]].min()
    np.fill_diagonal(distances, 0)
    to_centres = distances[:, np.argsort(-rho * delta, kind="stable")[:count]]
    return np.where(to_centres.min(axis=1) < 1, to_centres.argmin(axis=1), -1), rho, delta
