from math import log

import numpy as np
import pyarrow as pa
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

from hottopic.preprocess.terms import Terms
from hottopic.vectorize.tfidf import weigh_tfidf
from hottopic.window import Window


def weigh(counts, spellings=("a", "b", "c")):
    terms = Terms(csr_array(np.array(counts, np.int32)), pa.array(["a", "b", "c"]), pa.array(spellings))
    return weigh_tfidf(Window(pa.table({}), terms, []))


def test_weights_are_count_times_log_of_rarity_in_rows_of_length_one():
    vectors = weigh([[2, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]])
    first = np.array([2 * log(4 / 1), log(4 / 2), 0])
    assert vectors.dtype == np.float32
    assert_allclose(vectors.toarray(), [first / np.linalg.norm(first), [0, 1, 0], [0, 0, 1], [0, 0, 0]], 1e-6)


def test_a_word_in_every_post_weighs_nothing():
    assert weigh([[1, 1, 0], [1, 0, 1]]).toarray().tolist() == [[0, 1, 0], [0, 0, 1]]


def test_copies_of_one_text_keep_their_words():
    assert_allclose(weigh([[3, 4, 0], [3, 4, 0]]).toarray(), [[0.6, 0.8, 0]] * 2, 1e-6)


def test_terms_without_a_spelling_are_left_out():
    assert weigh([[1, 1, 0], [0, 0, 1]], ["", "b", ""]).toarray().tolist() == [[0, 1, 0], [0, 0, 0]]
