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

    Time and memory grow linearly with the matrix's stored values. Sides and the folding of stories need the
    words themselves, so only `hottopic.detect` and the commands have them.

    Parameters
    ----------
    granularity : float, default=1.0
        From 0.1 to 10. Below 1 gives broader topics, and above 1 finer ones.

    Attributes
    ----------
    labels_ : ndarray of shape (n_posts,)
        Each post's topic, numbered from the largest, or -1 for a post in none.
    """

    def __init__(self, granularity: float = 1.0) -> None:
        self.granularity = granularity

    def fit(self, X: ArrayLike, y: None = None, hours: ArrayLike | None = None) -> Self:
        """Cluster the posts.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_posts, n_terms)
            Term weights, none of them negative. Embeddings will not do.
        y : None
            Ignored.
        hours : array-like of shape (n_posts,), default=None
            When each post was made, in hours from any moment. Posts that are close in time join more readily.
        """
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
