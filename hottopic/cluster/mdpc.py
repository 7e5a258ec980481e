"""Modified density peak clustering.

Anandarao and Chellasamy, "Detection of Hot Topic in Tweets Using Modified Density Peak Clustering", 2021.
https://doi.org/10.18280/isi.260602
"""

from functools import partial

from scipy.sparse import csr_array

from hottopic.cluster.papers.decision_graph import Kernel, find_cutoff, gaussian_kernel
from hottopic.cluster.papers.density_peaks import MAX_POSTS, DensityPeaks
from hottopic.cluster.papers.estimator import make_method


class MDPC(DensityPeaks):
    """Density peaks with a Gaussian kernel of width `cutoff`, which by default comes from the data."""

    def __init__(self, n_clusters: int | None = None, *, cutoff: float | None = None) -> None:
        self.n_clusters = n_clusters
        self.cutoff = cutoff

    def _choose_kernel(self, vectors: csr_array) -> Kernel:
        self.cutoff_ = self.cutoff or find_cutoff(vectors)
        return partial(gaussian_kernel, cutoff=self.cutoff_)


METHOD = make_method(MDPC, "posts", MAX_POSTS)
