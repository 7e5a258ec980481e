"""The default vectors: a term is present or absent, and weighs more the fewer posts have it."""

import numpy as np
from scipy.sparse import csr_array

from hottopic.matrices.rows import replace_values, scale_rows
from hottopic.window import Window


def weigh_presence(window: Window) -> csr_array:
    counts, posts_with_term = window.terms.counts, window.term_counts.posts_with_term
    weights = 1 + np.log((counts.shape[0] + 1) / np.maximum(posts_with_term, 1))
    return scale_rows(replace_values(counts, weights[counts.indices]))
