"""The firefly algorithm with a fixed step, a baseline of the DASFA-FCM paper."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_consistent_length

from hottopic.cluster.papers.adapter import make_method
from hottopic.cluster.papers.fuzzy import FuzzySpace
from hottopic.cluster.papers.fuzzy_estimator import FuzzyEstimator
from hottopic.cluster.papers.parameters import Range
from hottopic.cluster.papers.swarm import Swarm
from hottopic.matrices.arrays import Floats

MAX_POSTS = 50_000


class Firefly(FuzzyEstimator):
    """The firefly search alone: the centres are the leading fireflies' positions after the last iteration.

    Parameters
    ----------
    n_clusters : int, default=None
        The number of clusters. By default, that of the peaks in MDPC's decision graph.
    first_step : float, default=0.8
        The size of a firefly's random step, alpha(0) in the paper.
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
        The iterations of the search.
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

    ranges = FuzzyEstimator.ranges | {
        "first_step": Range(0, 10),
        "epsilon": Range(0, 1),
        "beta0": Range(0, 1),
        "gamma": Range(0, 100),
    }

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        first_step: float = 0.8,
        epsilon: float = 0.25,
        beta0: float = 1.0,
        gamma: float = 1.0,
        m: float = 2.0,
        dimensions: int | None = None,
        max_iter: int = 200,
        random_state: int | None = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.first_step = first_step
        self.epsilon = epsilon
        self.beta0 = beta0
        self.gamma = gamma
        self.m = m
        self.dimensions = dimensions
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None, influence: ArrayLike | None = None) -> Self:
        """Cluster the posts.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_posts, n_features)
            A sparse matrix is reduced by SVD; a dense array is taken as it is.
        y : None
            Ignored.
        influence : array-like of shape (n_posts,), default=None
            Each post's influence (eq. 9), above 0. By default all are equal.
        """
        check_consistent_length(X, influence)
        self._influence = np.asarray(1 if influence is None else influence, np.float64)
        if not (self._influence > 0).all():
            raise ValueError("Every influence must be above 0.")
        return super().fit(X)

    def _plan_steps(self) -> Floats:
        return np.full(self.max_iter, self.first_step)

    def _find_centres(
        self, space: FuzzySpace, count: int, random: np.random.Generator
    ) -> tuple[Floats, list[float]]:
        influence = np.broadcast_to(self._influence, len(space.points))
        swarm = Swarm(space, influence, self.epsilon, self.beta0, self.gamma)
        return swarm.search(count, self._plan_steps(), random)


METHOD = make_method(Firefly, "influence", MAX_POSTS)
