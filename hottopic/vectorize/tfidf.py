"""The plain TF-IDF of both papers (eqs. 14 to 16 of the MDPC paper)."""

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csr_array
from sklearn.utils.extmath import row_norms

from hottopic.preprocess.terms import Terms
from hottopic.window import Window


def select_words(terms: Terms) -> csr_array:
    """Return the counts without the auxiliary terms, which have no spelling and are in neither paper."""
    counts = terms.counts.copy()
    counts.data *= pc.not_equal(terms.spellings, "").to_numpy(zero_copy_only=False)[counts.indices]
    counts.eliminate_zeros()
    return counts


def weigh_tfidf(window: Window) -> csr_array:
    """Return count x log(posts / posts with the word), in rows of length 1."""
    vectors = select_words(window.terms).astype(np.float32)
    row = np.repeat(np.arange(vectors.shape[0]), np.diff(vectors.indptr))
    idf = np.log(vectors.shape[0] / np.bincount(vectors.indices)[vectors.indices])
    # A word that is in every post weighs nothing, but copies of one text must still form a topic.
    idf[np.bincount(row, idf)[row] == 0] = 1
    vectors.data *= idf
    vectors.data /= row_norms(vectors)[row]
    vectors.eliminate_zeros()
    return vectors
