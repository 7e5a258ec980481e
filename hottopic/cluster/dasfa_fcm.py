"""Fuzzy c-means, started by fireflies with a dynamic adaptive step.

Liu, Dong, Zhang, He and Xu, "Network Hot Topic Discovery of Fuzzy Clustering Based on Improved Firefly
Algorithm", 2018. https://doi.org/10.4236/jcc.2018.68001
"""

from math import pi

import numpy as np

from hottopic.cluster.firefly import MAX_POSTS, Firefly
from hottopic.cluster.papers.decision_graph import Floats
from hottopic.cluster.papers.estimator import make_method
from hottopic.cluster.papers.fuzzy import FuzzySpace


class DasfaFCM(Firefly):
    """The firefly search with a step that shrinks, then fuzzy c-means from its centres."""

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
        centres, settled = space.settle(start, self.max_iter, self.tol)
        return centres, searched + settled


METHOD = make_method(DasfaFCM, "influence", MAX_POSTS)
