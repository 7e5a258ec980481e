"""Fuzzy c-means started by a particle swarm, a baseline of the DASFA-FCM paper."""

import numpy as np

from hottopic.cluster.fcm import FCM
from hottopic.cluster.papers.adapter import make_method
from hottopic.cluster.papers.fuzzy import FuzzySpace
from hottopic.cluster.papers.fuzzy_estimator import draw_centres
from hottopic.cluster.papers.parameters import Range
from hottopic.matrices.arrays import Floats


class PsoFCM(FCM):
    """Each particle is a set of centres, scored by the FCM objective. FCM starts from the best one found.

    Parameters
    ----------
    n_clusters : int, default=None
        The number of clusters. By default, that of the peaks in MDPC's decision graph.
    particles : int, default=10
        The size of the swarm.
    inertia : float, default=0.72
        The share of its velocity that a particle keeps in each iteration.
    acceleration : float, default=1.49
        How strongly a particle is drawn to its own best position and to the swarm's.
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

    ranges = FCM.ranges | {
        "particles": Range(1, 200, is_whole=True),
        "inertia": Range(0, 1),
        "acceleration": Range(0, 4),
    }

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
        centres, converged = space.converge(best, self.max_iter, self.tol)
        return centres, searched + converged


METHOD = make_method(PsoFCM, "influence", max_posts=50_000)
