"""How many clusters the papers' methods look for."""

from math import isqrt

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.papers.decision_graph import count_peaks, prepare_vectors
from hottopic.matrices.arrays import Floats

SAMPLE_POSTS = 3_000


def find_distinct(vectors: csr_array | Floats) -> NDArray[np.intp]:
    """Return the first row of each group of equal rows."""
    fingerprints = vectors @ np.random.default_rng(0).random(vectors.shape[1])
    return np.sort(np.unique(fingerprints.round(9), return_index=True)[1])


def choose_count(vectors: csr_array | Floats, wanted: int | None) -> int:
    """Return the wanted count, or else that of the density peaks in a sample. At most the distinct rows."""
    posts = vectors.shape[0]
    if wanted is None:
        sample = np.linspace(0, posts - 1, min(posts, SAMPLE_POSTS)).round().astype(int)
        wanted = max(1, min(count_peaks(prepare_vectors(vectors[sample])), isqrt(posts // 2)))
    return min(wanted, len(find_distinct(vectors)))
