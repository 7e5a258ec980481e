"""The posts that stand for a topic."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.groups import choose_best, gather_lists, list_rows, number_within
from hottopic.rank.influence import measure_influence
from hottopic.window import Window

EXAMPLES = 5
SHORTLIST = (10, 80)  # the least and the most
WEIGHED_PER_PLACE = 5
VARIANT_OVERLAP = 0.7  # of the shorter post's words
REPOST_WORTH = 0.7
FULL_POST_TERMS = 10


def shortlist_posts(
    window: Window,
    vectors: csr_array,
    labels: NDArray[np.int32],
    centres: csr_array,
    care: NDArray[np.float64],
) -> NDArray[np.intp]:
    """Return each topic's most telling posts, by topic and best first, no two with the same words.

    A post tells more if it is near the centre, says enough, drew attention or was copied, and is no repost.
    """
    quotas = (care * SHORTLIST[1]).clip(*SHORTLIST)
    chance = np.random.default_rng(0)
    influence = measure_influence(window.posts)
    placed = np.flatnonzero(labels >= 0)
    # Of a large topic only some posts are weighed: those that drew the most, and otherwise a sample.
    drawn = influence[placed] + chance.random(len(placed))
    placed = placed[np.sort(choose_best(labels[placed], drawn, WEIGHED_PER_PLACE * quotas))]
    topics, rows = labels[placed], vectors[placed]
    row_of_value = list_rows(rows)
    in_centre = centres.sorted_indices()[topics[row_of_value], rows.indices] if rows.nnz else rows.data
    worth = np.bincount(row_of_value, rows.data * in_centre, len(placed)).astype(float)
    worth *= np.minimum(np.diff(rows.indptr) / FULL_POST_TERMS, 1) ** 0.7
    worth *= influence[placed] ** 0.15
    worth[window.posts["repost_of"].is_valid().to_numpy()[placed]] *= REPOST_WORTH

    # Posts with the same words have the same sum of random numbers.
    marks = chance.integers(1 << 40, size=len(window.terms.spellings)) * _is_shown(window)
    signatures = window.terms.counts[placed] @ marks + topics
    _, wording, copies = np.unique(signatures, return_inverse=True, return_counts=True)
    best = np.sort(choose_best(wording, worth, 1))
    return placed[best[choose_best(topics[best], worth[best] * copies[wording[best]] ** 0.1, quotas)]]


def choose_examples(window: Window, shortlist: NDArray[np.intp], labels: NDArray[np.int32]) -> pa.ListArray:
    """Take the best post of every topic, strike out its variants, and so on for each further example."""
    topics = labels[shortlist]
    words = window.terms.counts[shortlist]
    words.data = _is_shown(window)[words.indices].astype(np.float32)
    lengths = words.sum(axis=1)
    authors = window.posts["author"].take(shortlist).combine_chunks().dictionary_encode()
    author = authors.indices.fill_null(-1).to_numpy()
    standing = 1 / (1 + number_within(topics) / 20)
    sameness = np.zeros(len(shortlist))  # to the examples so far, in words or by having the same author
    left, chosen = np.arange(len(shortlist)), []
    for _ in range(EXAMPLES):
        picks = left[choose_best(topics[left], standing[left] * (1 - sameness[left]) ** 2, 1)]
        chosen.append(picks)
        pick = picks[np.searchsorted(topics[picks], topics[left])]
        shared = words[left].multiply(words[pick]).sum(axis=1)
        shorter = np.minimum(lengths[left], lengths[pick])
        is_same_author = (author[left] == author[pick]) & (author[left] >= 0)
        sameness[left] = np.maximum.reduce([sameness[left], shared / shorter.clip(1), 0.6 * is_same_author])
        left = left[shared < VARIANT_OVERLAP * shorter]
    examples = np.concatenate(chosen)
    examples = examples[np.argsort(topics[examples], kind="stable")]
    return gather_lists(topics[examples], pa.array(shortlist[examples]), topics[-1] + 1)


def _is_shown(window: Window) -> NDArray[np.bool_]:
    is_shown: NDArray[np.bool_] = pc.not_equal(window.terms.spellings, "").to_numpy(False)
    return is_shown
