"""The default vectors: a term is present or absent, times its inverse document frequency (IDF)."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.rows import replace_values, scale_rows
from hottopic.vectorize import constants
from hottopic.window import Window


def weigh_presence(window: Window) -> csr_array:
    """Return posts x terms, with rows of length 1, or empty for a post with no terms."""
    counts, posts_with_term = window.terms.counts, window.term_counts.posts_with_term
    weights = 1 + np.log((counts.shape[0] + 1) / np.maximum(posts_with_term, 1))
    is_addressee = _find_addressees(window)
    vectors = replace_values(counts, np.where(is_addressee, 0, weights).astype(np.float32)[counts.indices])
    if is_addressee.any():
        vectors = vectors.copy()  # it shares its index arrays with the counts
        vectors.eliminate_zeros()
    return scale_rows(vectors)


def _find_addressees(window: Window) -> NDArray[np.bool_]:
    """Tell which terms are handles that the stream is addressed to.

    In a collection of posts to a few brands, each brand's handle separates the posts perfectly, and would
    gather all of that brand's posts into one topic whatever they say.
    """
    usual_rates = window.rates if window.usual_rates is None else window.usual_rates
    is_common = (window.rates >= constants.ADDRESSEE_SHARE) | (usual_rates >= constants.USUAL_ADDRESSEE_SHARE)
    return (
        window.is_mention & is_common & (window.term_counts.posts_with_term >= constants.MIN_ADDRESSEE_POSTS)
    )
