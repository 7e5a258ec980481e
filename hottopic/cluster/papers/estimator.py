"""The base class of the papers' estimators."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, issparse
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import validate_data

from hottopic.cluster.papers.count import choose_count
from hottopic.cluster.papers.parameters import Range, check_parameters
from hottopic.matrices.arrays import Floats

Vectors: TypeAlias = csr_array | Floats


class TopicEstimator(ClusterMixin, BaseEstimator, ABC):
    """Clusters a row per post into `n_clusters`, or without it into as many as `choose_count` finds.

    A subclass's arguments are the method's parameters. It adds to `ranges` those whose values are limited.
    """

    ranges: ClassVar[dict[str, Range]] = {
        "n_clusters": Range(1, 500, is_whole=True),
        "max_iter": Range(1, 10_000, is_whole=True),
    }

    n_clusters: int | None

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the posts.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_posts, n_features)
            A row per post, such as its TF-IDF vector.
        y : None
            Ignored.
        """
        check_parameters(self.get_params(), self.ranges)
        vectors = validate_data(self, X, accept_sparse="csr", dtype=np.float64)
        if issparse(vectors):
            vectors = csr_array(vectors)
        self.n_clusters_ = choose_count(vectors, self.n_clusters)
        self.labels_ = self._find_labels(vectors)
        return self

    @abstractmethod
    def _find_labels(self, vectors: Vectors) -> NDArray[np.integer]: ...
