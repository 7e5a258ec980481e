"""Which words of a topic the site's search knows. A browser loads all of them, so they must be few.

They are written as "=9 flood =2 high street": the commonest first, each run after its number of posts.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csc_array

from hottopic.matrices.groups import choose_best, gather_lists, list_rows, number_within, pair_keys

COMMONEST_WORDS = 500
MIN_POSTS_BEYOND = 10  # a word in this many posts is kept even if it is not among those
DISTINCTIVE_WORDS = 4000  # of a whole day
MIN_DISTINCTIVE_POSTS = 2


def spell_common_words(counts: csc_array, spellings: pa.Array) -> pa.Array:
    """Return each topic's common words, for stories that have a page. `counts` is topics x words."""
    # Ties go by spelling, since the columns' own order depends on which other topics were counted.
    by_spelling = pc.sort_indices(spellings).to_numpy()
    by_topic, spellings = counts[:, by_spelling].tocsr(), spellings.take(by_spelling)
    topics, posts = list_rows(by_topic), by_topic.data
    order = choose_best(topics, posts, len(spellings))
    kept = order[(number_within(topics) < COMMONEST_WORDS) | (posts[order] >= MIN_POSTS_BEYOND)]
    return _spell(topics[kept], spellings.take(by_topic.indices[kept]), posts[kept], counts.shape[0])


def spell_distinctive_words(counts: csc_array, spellings: pa.Array, share_of_day: float) -> pa.Array:
    """Return the words, such as names, that each topic has more than the others do."""
    places = np.flatnonzero(counts.data >= MIN_DISTINCTIVE_POSTS)
    words = np.searchsorted(counts.indptr, places, "right") - 1
    topics, posts = counts.indices[places], counts.data[places]
    # A pair scores its posts times the topic's share of all the posts with that word, twice over.
    scores = posts * (posts / counts.sum(axis=0)[words]) ** 2
    best = np.argsort(-scores, kind="stable")[: round(DISTINCTIVE_WORDS * share_of_day)]
    kept = best[choose_best(topics[best], posts[best], len(best))]
    return _spell(topics[kept], spellings.take(words[kept]), posts[kept], counts.shape[0])


def _spell(topics: NDArray[np.integer], words: pa.Array, posts: NDArray[np.integer], count: int) -> pa.Array:
    is_first = np.diff(pair_keys(topics, posts), prepend=-1) != 0
    numbers = pa.array(posts[is_first]).cast(pa.string())
    headed = pc.binary_join_element_wise("=", numbers, " ", words.filter(is_first), "")
    return pc.binary_join(gather_lists(topics, pc.replace_with_mask(words, is_first, headed), count), " ")
