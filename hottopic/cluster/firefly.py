"""The firefly algorithm with a fixed step, a baseline of the DASFA-FCM paper."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_consistent_length

from hottopic.cluster.papers.decision_graph import Floats
from hottopic.cluster.papers.estimator import make_method
from hottopic.cluster.papers.fuzzy import FuzzySpace
from hottopic.cluster.papers.fuzzy_estimator import FuzzyEstimator
from hottopic.cluster.papers.swarm import Swarm

MAX_POSTS = 50_000


class Firefly(FuzzyEstimator):
    """The centres are where the leading fireflies stand after the last iteration."""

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
        """Cluster the posts. `influence` is eq. 9 for each; without it all are equal."""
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
