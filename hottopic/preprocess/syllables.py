"""Words that are written as two syllables with a space between, as most Vietnamese words are.

One syllable has many meanings: "cây" is a tree, "cây xăng" a petrol station and "cây số" a kilometre. So a
pair of neighbouring syllables is one more term. Like a mention, it links posts and is never shown.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import coo_array, hstack

from hottopic.preprocess.sequences import Sequences
from hottopic.preprocess.terms import Terms


def add_syllable_pairs(terms: Terms, posts: Sequences, term_of_word: NDArray[np.int32]) -> Terms:
    """Return the terms with one more for each pair of neighbouring syllables.

    `term_of_word` gives, for each word of `posts`, its place in the vocabulary, or -1 if it is no syllable.
    """
    columns = term_of_word[posts.tokens]
    firsts = np.flatnonzero((columns[:-1] >= 0) & (columns[1:] >= 0))
    firsts = firsts[posts.find_rows(firsts) == posts.find_rows(firsts + 1)]
    left, right = (terms.vocabulary.take(columns[places]) for places in (firsts, firsts + 1))
    pairs = pc.binary_join_element_wise(left, right, "_").dictionary_encode()
    counts = coo_array(
        (
            np.ones(len(firsts), np.int32),
            (posts.find_rows(firsts).astype(np.int32), pairs.indices.to_numpy()),
        ),
        (len(posts), len(pairs.dictionary)),
    )

    vocabulary = pa.concat_arrays([terms.vocabulary, pairs.dictionary])
    spellings = pa.concat_arrays([terms.spellings, pa.repeat("", len(pairs.dictionary))])
    order = pc.sort_indices(vocabulary).to_numpy()
    merged = hstack([terms.counts, counts.tocsr()], format="csr")[:, order]
    merged.sort_indices()
    return Terms(merged, vocabulary.take(order), spellings.take(order))
