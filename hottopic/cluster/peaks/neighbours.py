"""Each row's most similar rows, from an inverted index, at a bounded cost per row."""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array


def find_neighbours(vectors: csr_array, count: int, budget: int) -> tuple[NDArray, NDArray]:
    index = vectors.tocsc()
    rows = np.full((vectors.shape[0], count), -1, np.int32)
    similarities = np.zeros(rows.shape, np.float32)
    _search(
        vectors.indptr,
        vectors.indices,
        vectors.data,
        index.indptr,
        index.indices,
        index.data,
        budget,
        rows,
        similarities,
    )
    return rows, similarities


@njit(cache=True, nogil=True, inline="always")
def _insert(rows, scores, row, score):  # type: ignore[no-untyped-def]
    place = len(rows) - 1
    while place > 0 and scores[place - 1] < score:
        rows[place], scores[place] = rows[place - 1], scores[place - 1]
        place -= 1
    rows[place], scores[place] = row, score


@njit(cache=True, nogil=True)
def _search(starts, terms, weights, posting_starts, postings, posting_weights, budget, rows, similarities):  # type: ignore[no-untyped-def]
    total = len(starts) - 1
    partial = np.zeros(total, np.float32)
    seen = np.empty(total + 1, np.int32)
    own = np.zeros(len(posting_starts) - 1, np.float32)
    short_rows = np.empty(2 * rows.shape[1], np.int32)
    short_scores = np.empty(len(short_rows), np.float32)
    for row in range(total):
        mine = terms[starts[row] : starts[row + 1]]
        lengths = posting_starts[mine + 1] - posting_starts[mine]
        left, found = budget, 0
        for done, place in enumerate(np.argsort(lengths)):
            term, weight = mine[place], weights[starts[row] + place]
            own[term] = weight
            first, last = posting_starts[term], posting_starts[term + 1]
            share = left // (len(mine) - done)
            if last - first > share:
                middle = first + np.searchsorted(postings[first:last], row)
                first = min(max(first, middle - share // 2), last - share)
                last = first + share
            left -= last - first
            for at in range(first, last):
                other = postings[at]
                seen[found] = other
                found += partial[other] == 0
                partial[other] += weight * posting_weights[at]
        short_scores[:] = 0
        for other in seen[:found]:
            if partial[other] > short_scores[-1] and other != row:
                _insert(short_rows, short_scores, other, partial[other])
            partial[other] = 0
        for other in short_rows[: np.count_nonzero(short_scores)]:
            score = np.float32(0)
            for at in range(starts[other], starts[other + 1]):
                score += own[terms[at]] * weights[at]
            if score > similarities[row, -1]:
                _insert(rows[row], similarities[row], other, score)
        own[mine] = 0
