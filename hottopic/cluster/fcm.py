"""Fuzzy c-means, a baseline of the DASFA-FCM paper."""

import numpy as np

from hottopic.cluster.papers.decision_graph import Floats
from hottopic.cluster.papers.estimator import make_method
from hottopic.cluster.papers.fuzzy import FuzzySpace
from hottopic.cluster.papers.fuzzy_estimator import FuzzyEstimator, draw_centres


class FCM(FuzzyEstimator):
    """Fuzzy c-means from centres at random posts."""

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
        return space.settle(draw_centres(space.points, count, random), self.max_iter, self.tol)


METHOD = make_method(FCM, "influence", max_posts=100_000)
