"""The default vectors: a term weighs more if it is rare today, and more if it is above its usual rate."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.day import Day


def weigh_terms(day: Day) -> csr_array:
    counts = day.terms.counts
    posts_with_term = day.terms.count_posts().posts_with_term
    weights = np.log((counts.shape[0] + 1) / np.maximum(posts_with_term, 1)) + 1
    return scale_rows(csr_array((weights[counts.indices], counts.indices, counts.indptr), counts.shape))


def scale_rows(matrix: csr_array) -> csr_array:
    lengths: NDArray[np.float64] = np.sqrt(matrix.power(2).sum(axis=1))
    data = matrix.data / np.repeat(lengths, np.diff(matrix.indptr))
    return csr_array((data.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)
