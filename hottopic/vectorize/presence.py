"""The default vectors: a term is present or absent, times its inverse document frequency (IDF)."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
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
    is_addressee |= _find_names(window, is_addressee)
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
    is_frequent = window.term_counts.posts_with_term >= constants.MIN_ADDRESSEE_POSTS
    if not is_frequent.any():  # a tiny window need not look at its history
        return is_frequent
    usual_rates = window.rates if window.usual_rates is None else window.usual_rates
    is_common = (window.rates >= constants.ADDRESSEE_SHARE) | (usual_rates >= constants.USUAL_ADDRESSEE_SHARE)
    return window.is_mention & is_common & is_frequent


def _find_names(window: Window, is_addressee: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Tell which terms spell out the handles that nearly all posts address, as "Jet Blue" does @JetBlue."""
    handles = np.flatnonzero(is_addressee)
    if window.rates[handles].sum() < constants.ADDRESSED_SHARE:
        return np.zeros_like(is_addressee)
    spellings = pc.utf8_ltrim(pc.utf8_lower(window.terms.spellings), "#")
    # The words in @ThamesWater or @PowerOutage are ordinary ones too, so only capitalised ones count.
    is_capitalised = pc.match_substring_regex(window.terms.spellings, r"^\p{Lu}")
    known, words = set(spellings.filter(is_capitalised).to_pylist()), []
    for handle in window.terms.vocabulary.take(handles).to_pylist():
        splits = [(handle[1:place], handle[place:]) for place in range(3, len(handle) - 1)]
        words += [handle[1:], *(word for split in splits if known.issuperset(split) for word in split)]
    return pc.is_in(spellings, pa.array(words, spellings.type)).to_numpy(False)
