"""The steps that DPC and MDPC share (section 4.3 of the MDPC paper)."""

from abc import abstractmethod

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.papers.decision_graph import Kernel, measure_delta, measure_rho, prepare_vectors
from hottopic.cluster.papers.estimator import TopicEstimator, Vectors
from hottopic.cluster.papers.parameters import Range

MAX_POSTS = 100_000


class DensityPeaks(TopicEstimator):
    """Centres are the posts with the largest rho x delta, and every post joins the nearest centre.

    A post that shares no term with any centre has no nearest one, and gets the label -1. No feature may be
    negative. Time is quadratic in the posts; memory is linear.
    """

    ranges = TopicEstimator.ranges | {"cutoff": Range(0.001, 1)}

    @abstractmethod
    def _choose_kernel(self, vectors: csr_array) -> Kernel: ...

    def _find_labels(self, vectors: Vectors) -> NDArray[np.integer]:
        vectors = prepare_vectors(vectors)
        self.rho_ = measure_rho(vectors, self._choose_kernel(vectors))
        self.delta_ = measure_delta(vectors, self.rho_)
        # Delta breaks ties, so that an isolated post, whose rho is 0, comes before a copy of a centre.
        self.centre_indices_ = np.lexsort((-self.delta_, -self.rho_ * self.delta_))[: self.n_clusters_]
        cosines = (vectors @ vectors[self.centre_indices_].T).toarray()
        return np.where(cosines.any(axis=1), cosines.argmax(axis=1), -1)
