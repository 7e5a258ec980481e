"""Fuzzy c-means, started by fireflies with a dynamic adaptive step.

Liu, Dong, Zhang, He and Xu, "Network Hot Topic Discovery of Fuzzy Clustering Based on Improved Firefly
Algorithm", 2018. https://doi.org/10.4236/jcc.2018.68001
"""

from math import pi

import numpy as np

from hottopic.cluster.firefly import MAX_POSTS, Firefly
from hottopic.cluster.papers.adapter import make_method
from hottopic.cluster.papers.fuzzy import FuzzySpace
from hottopic.cluster.papers.parameters import Range
from hottopic.matrices.arrays import Floats


class DasfaFCM(Firefly):
    """The firefly search with a step that shrinks, then fuzzy c-means from its centres.

    Parameters
    ----------
    n_clusters : int, default=None
        The number of clusters. By default, that of the peaks in MDPC's decision graph.
    first_step : float, default=0.8
        The size of a firefly's random step, alpha(0) in the paper.
    step_decay : float, default=pi
        The exponent by which that step shrinks over the iterations (eq. 7).
    epsilon : float, default=0.25
        The least cosine at which a centre attracts a firefly.
    beta0 : float, default=1.0
        The attraction between two fireflies at distance 0.
    gamma : float, default=1.0
        How fast attraction falls with the squared distance.
    m : float, default=2.0
        The fuzziness, above 1. Lower values suit more clusters.
    dimensions : int, default=None
        To which a sparse matrix is reduced by SVD. By default `n_clusters`, or fewer if the centres collapse.
    max_iter : int, default=200
        The iterations of the search, and the most of fuzzy c-means after it.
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

    ranges = Firefly.ranges | {"step_decay": Range(0, 100)}

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        first_step: float = 0.8,
        step_decay: float = pi,
        epsilon: float = 0.25,
        beta0: float = 1.0,
        gamma: float = 1.0,
        m: float = 2.0,
        dimensions: int | None = None,
        max_iter: int = 200,
        tol: float = 1e-4,
        random_state: int | None = 0,
    ) -> None:
        super().__init__(
            n_clusters,
            first_step=first_step,
            epsilon=epsilon,
            beta0=beta0,
            gamma=gamma,
            m=m,
            dimensions=dimensions,
            max_iter=max_iter,
            random_state=random_state,
        )
        self.step_decay = step_decay
        self.tol = tol

    def _plan_steps(self) -> Floats:
        """Eq. 7, for t from 1."""
        return self.first_step * (1 - np.arange(self.max_iter) / self.max_iter) ** self.step_decay

    def _find_centres(
        self, space: FuzzySpace, count: int, random: np.random.Generator
    ) -> tuple[Floats, list[float]]:
        start, searched = super()._find_centres(space, count, random)
        centres, converged = space.converge(start, self.max_iter, self.tol)
        return centres, searched + converged


METHOD = make_method(DasfaFCM, "influence", MAX_POSTS)
