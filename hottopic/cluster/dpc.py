"""Plain density peak clustering, a baseline of the MDPC paper."""

from functools import partial

from scipy.sparse import csr_array

from hottopic.cluster.papers.adapter import make_method
from hottopic.cluster.papers.decision_graph import Kernel, cutoff_kernel
from hottopic.cluster.papers.density_peaks import MAX_POSTS, DensityPeaks


class DPC(DensityPeaks):
    """Density peaks, where a post's density is the number of posts nearer than `cutoff`.

    Parameters
    ----------
    n_clusters : int, default=None
        The number of clusters. By default, that of the peaks in MDPC's decision graph.
    cutoff : float, default=0.5
        The cosine distance within which posts count toward density, d_c in the paper.

    Attributes
    ----------
    labels_ : ndarray of shape (n_posts,)
        Each post's cluster, or -1 if it shares no term with any centre.
    rho_, delta_ : ndarray of shape (n_posts,)
        Each post's density, and its distance to the nearest denser post.
    centre_indices_ : ndarray of shape (n_clusters,)
        The rows of the centres.
    """

    def __init__(self, n_clusters: int | None = None, *, cutoff: float = 0.5) -> None:
        self.n_clusters = n_clusters
        self.cutoff = cutoff

    def _choose_kernel(self, vectors: csr_array) -> Kernel:
        return partial(cutoff_kernel, cutoff=self.cutoff)


METHOD = make_method(DPC, "posts", MAX_POSTS)
