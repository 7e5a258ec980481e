"""Building the inverted index of a day: for each word, its topics and how many of their posts have it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from hottopic.report.search.finding import KEY_BYTES, MAX_NUMBER, NUMBER
from hottopic.report.search.scanning import Words, split_words
from hottopic.report.search.site_words import spell_distinctive_words

POSTINGS_PER_BLOCK = 2048  # a search reads about one block of each day, for each of its words


def index_topics(
    topic_ids: NDArray[np.int64], texts: pa.Array, share_of_day: float
) -> tuple[pa.Table, pa.Table]:
    """Return rows for the tables `word_blocks` and `distinctive_words`.

    Parameters
    ----------
    topic_ids : each post's topic, in order. The last is at most MAX_NUMBER above the first.
    texts : each post's text.
    share_of_day : how much of the day's posts in topics these are.
    """
    posts, keys = _sort_words(split_words(texts))
    counts = count_by_topic(find_presence(posts.uses), topic_ids - topic_ids[0])
    distinctive = spell_distinctive_words(counts, posts.spellings, share_of_day)
    for_site = pa.table({"topic_id": topic_ids[0] + np.arange(len(distinctive)), "words": distinctive})
    return _tabulate_blocks(counts, posts.spellings, keys, topic_ids[0]), for_site.filter(
        pc.not_equal(distinctive, "")
    )


def _tabulate_blocks(
    counts: csc_array, spellings: pa.Array, keys: NDArray[np.int64], first_topic: int
) -> pa.Table:
    firsts = np.flatnonzero(np.diff(counts.indptr[:-1] // POSTINGS_PER_BLOCK, prepend=-1))
    edges = np.append(firsts, len(keys)).astype(np.int32)
    words = pa.ListArray.from_arrays(edges, spellings)
    postings = np.column_stack(
        [counts.indices.astype(NUMBER), counts.data.clip(max=MAX_NUMBER).astype(NUMBER)]
    )
    return pa.table(
        {
            "first_topic": np.full(len(firsts), first_topic),
            "first_key": keys[firsts],
            "last_key": keys[edges[1:] - 1],
            "words": pc.binary_join_element_wise("", pc.binary_join(words, " "), "", " "),
            "lengths": _cut_bytes(np.diff(counts.indptr).astype(NUMBER), edges),
            "postings": _cut_bytes(postings, counts.indptr[edges]),
        }
    )


def find_presence(uses: csr_array) -> csc_array:
    """Return posts x words, with one entry where the post has the word, and each word's posts in order."""
    presence = uses.tocsc()  # which orders the entries, so that removing the repeats needs no sort
    presence.sum_duplicates()
    return presence


def count_by_topic(presence: csc_array, topics: NDArray[np.integer]) -> csc_array:
    """Return topics x words: how many of a topic's posts have each word. `topics` must be in order."""
    counts = csc_array(
        (np.ones(presence.nnz, np.int32), topics.astype(np.int32)[presence.indices], presence.indptr.copy()),
        (topics[-1] + 1, presence.shape[1]),
    )
    counts.sum_duplicates()
    return counts


def _sort_words(posts: Words) -> tuple[Words, NDArray[np.int64]]:
    """Renumber the words in the order of their keys, and return those too. `finding.py` defines a key."""
    heads = pc.binary_slice(posts.spellings.cast(pa.binary()), 0, KEY_BYTES)
    padded = pc.binary_slice(pc.binary_join_element_wise(b"\0", heads, bytes(KEY_BYTES), b""), 0, 8)
    keys = np.frombuffer(padded.buffers()[2] or b"", ">i8", len(padded)).astype(np.int64)
    order = np.argsort(keys)
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    uses = csr_array((posts.uses.data, places[posts.uses.indices], posts.uses.indptr), posts.uses.shape)
    return Words(uses, posts.spellings.take(order)), keys[order]


def _cut_bytes(rows: NDArray[np.generic], edges: NDArray[np.integer]) -> pa.Array:
    """Return the bytes of the rows from each edge to the next."""
    offsets = (edges * rows[:1].nbytes).astype(np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(rows)]
    return pa.Array.from_buffers(pa.binary(), len(edges) - 1, buffers)
