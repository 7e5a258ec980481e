"""Fuzzy c-means started by a particle swarm, a baseline of the DASFA-FCM paper."""

import numpy as np

from hottopic.cluster.fcm import FCM
from hottopic.cluster.papers.decision_graph import Floats
from hottopic.cluster.papers.estimator import make_method
from hottopic.cluster.papers.fuzzy import FuzzySpace
from hottopic.cluster.papers.fuzzy_estimator import draw_centres


class PsoFCM(FCM):
    """Each particle is a set of centres, judged by the FCM objective. FCM starts from the best one found."""

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        particles: int = 10,
        inertia: float = 0.72,
        acceleration: float = 1.49,
        m: float = 2.0,
        dimensions: int | None = None,
        max_iter: int = 200,
        tol: float = 1e-4,
        random_state: int | None = 0,
    ) -> None:
        super().__init__(
            n_clusters, m=m, dimensions=dimensions, max_iter=max_iter, tol=tol, random_state=random_state
        )
        self.particles = particles
        self.inertia = inertia
        self.acceleration = acceleration

    def _find_centres(
        self, space: FuzzySpace, count: int, random: np.random.Generator
    ) -> tuple[Floats, list[float]]:
        positions = np.array([draw_centres(space.points, count, random) for _ in range(self.particles)])
        velocities = np.zeros_like(positions)
        best_positions, best_objectives = positions.copy(), np.full(self.particles, np.inf)
        bounds = space.points.min(axis=0), space.points.max(axis=0)
        searched = []
        for _ in range(self.max_iter):
            objectives = np.array([space.assign(centres)[1] for centres in positions])
            is_better = objectives < best_objectives
            best_positions[is_better] = positions[is_better]
            best_objectives[is_better] = objectives[is_better]
            searched.append(float(best_objectives.min()))
            best = best_positions[best_objectives.argmin()]
            own, social = self.acceleration * random.random((2, *positions.shape))
            velocities *= self.inertia
            velocities += own * (best_positions - positions) + social * (best - positions)
            positions = np.clip(positions + velocities, *bounds)
        centres, settled = space.settle(best, self.max_iter, self.tol)
        return centres, searched + settled


METHOD = make_method(PsoFCM, "influence", max_posts=50_000)
