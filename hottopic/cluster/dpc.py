"""Plain density peak clustering, a baseline of the MDPC paper."""

from functools import partial

from scipy.sparse import csr_array

from hottopic.cluster.papers.decision_graph import Kernel, cutoff_kernel
from hottopic.cluster.papers.density_peaks import MAX_POSTS, DensityPeaks
from hottopic.cluster.papers.estimator import make_method


class DPC(DensityPeaks):
    """Density peaks, where a post's density is the number of posts nearer than `cutoff`."""

    def __init__(self, n_clusters: int | None = None, *, cutoff: float = 0.5) -> None:
        self.n_clusters = n_clusters
        self.cutoff = cutoff

    def _choose_kernel(self, vectors: csr_array) -> Kernel:
        return partial(cutoff_kernel, cutoff=self.cutoff)


METHOD = make_method(DPC, "posts", MAX_POSTS)
