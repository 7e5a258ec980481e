"""Spectral clustering, a baseline of the MDPC paper."""

import warnings

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import spectral_clustering

from hottopic.cluster.papers.adapter import make_method
from hottopic.cluster.papers.decision_graph import prepare_vectors
from hottopic.cluster.papers.estimator import TopicEstimator, Vectors


class Spectral(TopicEstimator):
    """scikit-learn's spectral clustering of the n x n cosines. Memory is quadratic and time is cubic.

    Parameters
    ----------
    n_clusters : int, default=None
        The number of clusters. By default, that of the peaks in MDPC's decision graph.
    random_state : int or None, default=0
        The seed.

    Attributes
    ----------
    labels_ : ndarray of shape (n_posts,)
        Each post's cluster.
    """

    def __init__(self, n_clusters: int | None = None, *, random_state: int | None = 0) -> None:
        self.n_clusters = n_clusters
        self.random_state = random_state

    def _find_labels(self, vectors: Vectors) -> NDArray[np.integer]:
        vectors = prepare_vectors(vectors)
        if self.n_clusters_ == vectors.shape[0]:
            return np.arange(self.n_clusters_)
        cosines = (vectors @ vectors.T).toarray()
        with warnings.catch_warnings():
            # Nearly every day has a post that shares no word with the rest.
            warnings.filterwarnings("ignore", "Graph is not fully connected")
            return spectral_clustering(cosines, n_clusters=self.n_clusters_, random_state=self.random_state)


METHOD = make_method(Spectral, "posts", max_posts=12_000)
