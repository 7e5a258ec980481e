"""The graph in which themes are sought. It joins posts by what kind of thing they say, not by the case."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.groups import list_rows
from hottopic.matrices.rows import mark_labels, replace_values, scale_rows, spread_rows, sum_rows
from hottopic.meaning import constants
from hottopic.meaning.graph import Graph, find_neighbours, list_edges, scale_vectors


def list_theme_edges(graph: Graph, spellings: pa.Array, voices: NDArray[np.integer]) -> csr_array:
    """Return posts x posts: 1 where either is a neighbour of the other.

    Names and numbers count less than in `graph`, since a lost bag is the same complaint at any airport. And
    each post is blended with its author's others, which say what a bare "still waiting" is about.

    Parameters
    ----------
    graph : of the sampled posts.
    spellings : of its words.
    voices : each post's author as a number, or -1 if that author's other posts should not count.
    """
    is_specific = pc.match_substring_regex(spellings, r"^[\p{Lu}\d]").to_numpy(False)
    factors = np.where(is_specific, constants.SPECIFIC_WEIGHT, 1)
    words = replace_values(graph.word_weights, graph.word_weights.data * factors[graph.word_weights.indices])
    blend = _weigh_own_posts(voices, np.sqrt(sum_rows(words, words.data**2)) + constants.LEAST_STRENGTH)
    # Not everything by one author is about the same: the thanks that follow a complaint are none.
    cosines = (graph.vectors[list_rows(blend)] * graph.vectors[blend.indices]).sum(axis=1)
    blend.data *= np.interp(cosines, constants.AUTHOR_COSINES, (0, 1))
    words, vectors = scale_rows(words), graph.uncentred
    vectors = scale_vectors(vectors + blend @ (vectors - vectors.mean(axis=0)))
    return list_edges(find_neighbours(vectors, words + blend @ words))


def _weigh_own_posts(voices: NDArray[np.integer], strengths: NDArray[np.floating]) -> csr_array:
    """Return posts x posts: how much of each other post of its author is added to a post.

    A post with telling words, which is a strong one, gives more and takes less.
    """
    wrote = mark_labels(voices)
    others = wrote @ wrote.T
    others.setdiag(0)
    others.eliminate_zeros()
    given = strengths[others.indices]
    taken = constants.AUTHOR_SHARE * strengths.mean() / strengths
    return replace_values(
        others, given * spread_rows(others, taken) / spread_rows(others, sum_rows(others, given))
    )
