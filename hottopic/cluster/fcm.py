"""Fuzzy c-means, a baseline of the DASFA-FCM paper."""

import numpy as np

from hottopic.cluster.papers.adapter import make_method
from hottopic.cluster.papers.fuzzy import FuzzySpace
from hottopic.cluster.papers.fuzzy_estimator import FuzzyEstimator, draw_centres
from hottopic.matrices.arrays import Floats


class FCM(FuzzyEstimator):
    """Fuzzy c-means from centres at random posts.

    Parameters
    ----------
    n_clusters : int, default=None
        The number of clusters. By default, that of the peaks in MDPC's decision graph.
    m : float, default=2.0
        The fuzziness, above 1. Lower values suit more clusters.
    dimensions : int, default=None
        To which a sparse matrix is reduced by SVD. By default `n_clusters`, or fewer if the centres collapse.
    max_iter : int, default=200
        The most iterations.
    tol : float, default=1e-4
        Fuzzy c-means stops when no centre moves this far.
    random_state : int or None, default=0
        The seed.

    Attributes
    ----------
    labels_ : ndarray of shape (n_posts,)
        Each post's cluster.
    memberships_ : ndarray of shape (n_posts, n_clusters)
        Each post's memberships, which add up to 1.
    cluster_centers_ : ndarray of shape (n_clusters, n_dimensions)
        The centres, in the reduced space.
    objectives_ : list of float
        The objective (eq. 4) at the start of each iteration.
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        m: float = 2.0,
        dimensions: int | None = None,
        max_iter: int = 200,
        tol: float = 1e-4,
        random_state: int | None = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.m = m
        self.dimensions = dimensions
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def _find_centres(
        self, space: FuzzySpace, count: int, random: np.random.Generator
    ) -> tuple[Floats, list[float]]:
        return space.converge(draw_centres(space.points, count, random), self.max_iter, self.tol)


METHOD = make_method(FCM, "influence", max_posts=100_000)
