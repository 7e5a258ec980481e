"""K-means, a baseline of the MDPC paper."""

import numpy as np
from numpy.typing import NDArray
from sklearn import cluster

from hottopic.cluster.papers.adapter import make_method
from hottopic.cluster.papers.estimator import TopicEstimator, Vectors


class KMeans(TopicEstimator):
    """scikit-learn's k-means, from one k-means++ start.

    Parameters
    ----------
    n_clusters : int, default=None
        The number of clusters. By default, that of the peaks in MDPC's decision graph.
    max_iter : int, default=200
        The most iterations.
    random_state : int or None, default=0
        The seed.

    Attributes
    ----------
    labels_ : ndarray of shape (n_posts,)
        Each post's cluster.
    """

    def __init__(
        self, n_clusters: int | None = None, *, max_iter: int = 200, random_state: int | None = 0
    ) -> None:
        self.n_clusters = n_clusters
        self.max_iter = max_iter
        self.random_state = random_state

    def _find_labels(self, vectors: Vectors) -> NDArray[np.integer]:
        model = cluster.KMeans(self.n_clusters_, max_iter=self.max_iter, random_state=self.random_state)
        return model.fit_predict(vectors)


METHOD = make_method(KMeans, "posts", max_posts=200_000)
