"""The steps that DASFA-FCM and its baselines share."""

from abc import abstractmethod
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from hottopic.cluster.papers.count import find_distinct
from hottopic.cluster.papers.estimator import TopicEstimator, Vectors
from hottopic.cluster.papers.fuzzy import FuzzySpace
from hottopic.cluster.papers.parameters import Range
from hottopic.errors import HottopicError
from hottopic.matrices.arrays import Floats

SAME_CENTRE = 0.02  # centres closer than this share of the points' standard deviation have coincided
SAFE_DIMENSIONS = 2  # in which the centres do not collapse into the mean, whatever m is


def reduce_vectors(vectors: csr_array, dimensions: int) -> Floats:
    """Return the truncated SVD of the vectors, largest singular value first. It has its own seed."""
    left, values, _ = randomized_svd(vectors, min(dimensions, *vectors.shape), n_iter=7, random_state=0)
    return left * values


def draw_centres(points: Floats, count: int, random: np.random.Generator) -> Floats:
    return points[random.choice(find_distinct(points), count, replace=False)]


def drop_coincident(centres: Floats, points: Floats) -> Floats:
    is_same = cdist(centres, centres) <= SAME_CENTRE * np.sqrt(points.var(axis=0).sum())
    return centres[~np.tril(is_same, -1).any(axis=1)]


class FuzzyEstimator(TopicEstimator):
    """Each post joins its nearest centre, and has a membership in every centre.

    In many dimensions fuzzy c-means collapses: the centres run together and all memberships become equal.
    So sparse vectors are reduced to `dimensions` and scaled to length 1, while dense points are taken as
    they are. By default there are as many dimensions as clusters, and a third fewer after each collapse.
    Any other collapse is an error.
    """

    ranges = TopicEstimator.ranges | {
        "m": Range(1.01, 10),
        "dimensions": Range(2, 500, is_whole=True),
        "tol": Range(0, 1),
    }

    m: float
    dimensions: int | None
    random_state: int | None

    @abstractmethod
    def _find_centres(
        self, space: FuzzySpace, count: int, random: np.random.Generator
    ) -> tuple[Floats, list[float]]:
        """Return the centres, and the objective of each iteration."""

    def _find_labels(self, vectors: Vectors) -> NDArray[np.integer]:
        for points in self._list_spaces(vectors):
            space = FuzzySpace(points, self.m)
            count = min(self.n_clusters_, len(find_distinct(points)))
            centres, self.objectives_ = self._find_centres(
                space, count, np.random.default_rng(self.random_state)
            )
            centres = drop_coincident(centres, points)
            if len(centres) > count / 2 or points.shape[1] <= SAFE_DIMENSIONS:
                self.cluster_centers_ = centres
                self.memberships_ = space.assign(centres)[0].T
                return self.memberships_.argmax(axis=1)
        raise HottopicError(
            f"The fuzzy clusters collapsed: {count} centres ran together into {len(centres)}. "
            f"Use fewer dimensions than {points.shape[1]}, or an m nearer to 1 than {self.m:g}."
        )

    def _list_spaces(self, vectors: Vectors) -> Iterator[Floats]:
        """Yield the points to cluster, then the same in ever fewer dimensions, to try after a collapse."""
        if isinstance(vectors, np.ndarray):
            yield vectors
            return
        reduced = reduce_vectors(vectors, self.dimensions or max(self.n_clusters_, SAFE_DIMENSIONS))
        yield normalize(reduced)
        while self.dimensions is None and reduced.shape[1] > SAFE_DIMENSIONS:
            reduced = reduced[:, : reduced.shape[1] * 2 // 3]
            yield normalize(reduced)
