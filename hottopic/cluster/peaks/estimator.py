"""The detector in scikit-learn's style."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags, check_consistent_length
from sklearn.utils.validation import validate_data

from hottopic.cluster.peaks.detection import check_granularity, find_topics


class Peaks(ClusterMixin, BaseEstimator):
    """Finds topics in a matrix of posts by terms, such as TF-IDF, with no count of them given.

    `labels_` numbers the topics from the largest, with -1 for a post in none. A `granularity` below 1 gives
    broader topics, and above 1 finer ones. Time and memory grow with the matrix's stored values.
    """

    def __init__(self, granularity: float = 1.0) -> None:
        self.granularity = granularity

    def fit(self, X: ArrayLike, y: None = None, hours: ArrayLike | None = None) -> Self:
        """`hours` is when each post was made, in hours from any moment."""
        check_granularity(self.granularity)
        vectors = csr_array(
            validate_data(self, X, accept_sparse="csr", dtype=np.float32, copy=True, ensure_non_negative=True)
        )
        vectors.sum_duplicates()
        vectors.eliminate_zeros()
        times = np.zeros(vectors.shape[0]) if hours is None else np.asarray_chkfinite(hours, float)
        check_consistent_length(vectors, times)
        order = np.argsort(times, kind="stable")
        labels = find_topics(vectors[order], times[order], None, self.granularity)
        self.labels_ = labels[np.argsort(order)]
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags
