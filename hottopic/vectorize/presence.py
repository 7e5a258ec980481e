"""The default vectors: a term is present or absent, and weighs more the fewer posts have it."""

import numpy as np
from scipy.sparse import csr_array

from hottopic.day import Day
from hottopic.vectorize.rows import replace_values, scale_rows


def weigh_presence(day: Day) -> csr_array:
    counts, posts_with_term = day.terms.counts, day.term_counts.posts_with_term
    weights = 1 + np.log((counts.shape[0] + 1) / np.maximum(posts_with_term, 1))
    return scale_rows(replace_values(counts, weights[counts.indices]))
