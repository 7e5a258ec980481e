"""Modified density peak clustering.

Anandarao and Chellasamy, "Detection of Hot Topic in Tweets Using Modified Density Peak Clustering", 2021.
https://doi.org/10.18280/isi.260602
"""

from functools import partial

from scipy.sparse import csr_array

from hottopic.cluster.papers.adapter import make_method
from hottopic.cluster.papers.decision_graph import Kernel, find_cutoff, gaussian_kernel
from hottopic.cluster.papers.density_peaks import MAX_POSTS, DensityPeaks


class MDPC(DensityPeaks):
    """Density peaks with a Gaussian kernel of width `cutoff`, which by default comes from the data.

    Parameters
    ----------
    n_clusters : int, default=None
        The number of clusters. By default, that of the peaks in MDPC's decision graph.
    cutoff : float, default=None
        The width of the kernel, as a cosine distance. By default, the mean of the extreme distances (eq. 18).

    Attributes
    ----------
    labels_ : ndarray of shape (n_posts,)
        Each post's cluster, or -1 if it shares no term with any centre.
    rho_, delta_ : ndarray of shape (n_posts,)
        Each post's density, and its distance to the nearest denser post.
    centre_indices_ : ndarray of shape (n_clusters,)
        The rows of the centres.
    """

    def __init__(self, n_clusters: int | None = None, *, cutoff: float | None = None) -> None:
        self.n_clusters = n_clusters
        self.cutoff = cutoff

    def _choose_kernel(self, vectors: csr_array) -> Kernel:
        self.cutoff_ = self.cutoff or find_cutoff(vectors)
        return partial(gaussian_kernel, cutoff=self.cutoff_)


METHOD = make_method(MDPC, "posts", MAX_POSTS)
