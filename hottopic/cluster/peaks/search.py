"""Similarity searches through an inverted index, compiled with Numba, at a bounded cost per row.

A term's postings are the rows that have it. Rows are searched independently of each other, so the results do
not depend on the number of threads.
The kernels stay in one file because Numba's cache notices changes only to the file of the caller.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks import constants
from hottopic.matrices.threads import share_rows

Integers = NDArray[np.int32]
Floats = NDArray[np.float32]
Sparse = tuple[Integers, Integers, Floats]  # where each row starts, then the columns and values of all

TINY = np.float32(1e-20)  # keeps a sum from staying 0, which marks a row as not yet seen


class Matches(NamedTuple):
    """For each row, the best others and their scores, best first. Unfilled places hold -1 and 0."""

    rows: Integers
    scores: Floats


def find_neighbours(vectors: csr_array, count: int) -> Matches:
    """Find each row's most similar rows. For a common term, only the rows nearest in order are tried."""
    budget = constants.POSTINGS_PER_POST, constants.MIN_POSTINGS_PER_TERM
    return _search(_find_neighbours, vectors, vectors, count, *budget)


def find_matches(
    queries: csr_array, targets: csr_array, count: int, *, earlier_only: bool = False
) -> Matches:
    """Find the targets with the largest dot product, or only among those before the query's own row."""
    return _search(_find_matches, queries, targets, count, earlier_only)


def keep_largest(matrix: csr_array, most: int) -> csr_array:
    """Cut each row to its largest values, which must be positive. A tie goes to the first."""
    starts = np.append(0, np.diff(matrix.indptr).clip(max=most).cumsum()).astype(np.int32)
    columns, values = np.zeros(starts[-1], np.int32), np.zeros(starts[-1], np.float32)
    arguments = _unpack(matrix), (starts, columns, values)
    share_rows(lambda first, last: _keep_largest(first, last, *arguments), matrix.indptr)
    return csr_array((values, columns, starts), matrix.shape)


def _search(
    kernel: Callable[..., None], queries: csr_array, targets: csr_array, count: int, *extras: Any
) -> Matches:
    total = queries.shape[0]
    rows, scores = np.full(total * count, -1, np.int32), np.zeros(total * count, np.float32)
    arguments = (_unpack(queries), _unpack(targets.tocsc()), targets.shape[0], count, rows, scores, *extras)
    share_rows(lambda first, last: kernel(first, last, *arguments), queries.indptr)
    return Matches(rows.reshape(total, count), scores.reshape(total, count))


def _unpack(matrix: csr_array) -> Sparse:
    """Convert to fixed types, because Numba compiles a kernel anew for each type, read-only arrays too."""
    return (
        np.require(matrix.indptr, np.int32, ["C", "W"]),
        np.require(matrix.indices, np.int32, ["C", "W"]),
        np.require(matrix.data, np.float32, ["C", "W"]),
    )


@njit(cache=True, nogil=True)
def _find_neighbours(
    first_row: int,
    last_row: int,
    vectors: Sparse,
    index: Sparse,
    total: int,
    count: int,
    rows: Integers,
    scores: Floats,
    postings_per_row: int,
    min_postings_per_term: int,
) -> None:
    """Shortlist rows by a partial dot product over a bounded number of postings, then score those exactly."""
    starts, terms, weights = vectors
    posting_starts = index[0]
    sums, seen = np.zeros(total, np.float32), np.empty(total + 1, np.int32)
    own_weights = np.zeros(len(posting_starts) - 1, np.float32)
    own_postings = posting_starts.copy()  # where the current row stands in each term's postings
    for at in range(starts[first_row]):
        own_postings[terms[at]] += 1
    shortlist, rough_scores = np.empty(2 * count, np.int32), np.empty(2 * count, np.float32)

    for row in range(first_row, last_row):
        width = max(postings_per_row // max(starts[row + 1] - starts[row], 1), min_postings_per_term)
        found = 0
        for at in range(starts[row], starts[row + 1]):
            term = terms[at]
            last = min(
                max(own_postings[term] - width // 2, posting_starts[term]) + width, posting_starts[term + 1]
            )
            first = max(last - width, posting_starts[term])
            found = _add_postings(index, first, last, weights[at], sums, seen, found)
            own_weights[term] = weights[at]
            own_postings[term] += 1

        sums[row] = 0
        rough_scores[:] = 0
        _take_best(sums, seen, found, shortlist, rough_scores, 0, len(shortlist))
        listed = np.count_nonzero(rough_scores)
        # The listed rows lie anywhere in memory. Reading each one's first term in a loop of its own lets the
        # processor fetch them all at once, instead of waiting for each in turn.
        for place in range(listed):
            at = starts[shortlist[place]]
            rough_scores[place] = own_weights[terms[at]] * weights[at]
        for place in range(listed):
            other, score = shortlist[place], rough_scores[place]
            for at in range(starts[other] + 1, starts[other + 1]):
                score += own_weights[np.uint32(terms[np.uint32(at)])] * weights[np.uint32(at)]
            _insert(rows, scores, row * count, (row + 1) * count, other, score)
        for at in range(starts[row], starts[row + 1]):
            own_weights[terms[at]] = 0


@njit(cache=True, nogil=True)
def _find_matches(
    first_row: int,
    last_row: int,
    queries: Sparse,
    index: Sparse,
    total: int,
    count: int,
    rows: Integers,
    scores: Floats,
    earlier_only: bool,
) -> None:
    starts, terms, weights = queries
    posting_starts, postings, _ = index
    sums, seen = np.zeros(total, np.float32), np.empty(total + 1, np.int32)
    for row in range(first_row, last_row):
        found = 0
        for at in range(starts[row], starts[row + 1]):
            first, last = posting_starts[terms[at]], posting_starts[terms[at] + 1]
            while earlier_only and last > first and postings[last - 1] >= row:
                last -= 1
            found = _add_postings(index, first, last, weights[at], sums, seen, found)
        _take_best(sums, seen, found, rows, scores, row * count, (row + 1) * count)


@njit(cache=True, nogil=True)
def _keep_largest(first_row: int, last_row: int, matrix: Sparse, kept: Sparse) -> None:
    starts, columns, values = matrix
    kept_starts, kept_columns, kept_values = kept
    for row in range(first_row, last_row):
        first, last = kept_starts[row], kept_starts[row + 1]
        if last - first == starts[row + 1] - starts[row]:
            for at in range(last - first):
                kept_columns[first + at], kept_values[first + at] = (
                    columns[starts[row] + at],
                    values[starts[row] + at],
                )
        else:
            for at in range(starts[row], starts[row + 1]):
                _insert(kept_columns, kept_values, first, last, columns[at], values[at])


@njit(inline="always")
def _add_postings(
    index: Sparse, first: int, last: int, weight: float, sums: Floats, seen: Integers, found: int
) -> int:
    """Add to the sums of the rows in these postings, and return how many rows have now been seen."""
    for at in range(np.uint32(first), np.uint32(last)):
        other: Any = np.uint32(index[1][at])  # unsigned, to spare the check for an index from the end
        seen[np.uint32(found)] = other
        found += sums[other] == 0
        sums[other] += weight * index[2][at] + TINY
    return found


@njit(inline="always")
def _take_best(
    sums: Floats, seen: Integers, found: int, rows: Integers, scores: Floats, first: int, last: int
) -> None:
    """Rank the rows that were seen, and clear their sums."""
    for at in range(found):
        other: Any = np.uint32(seen[at])
        if sums[other] > scores[last - 1]:
            _insert(rows, scores, first, last, other, sums[other])
        sums[other] = 0


@njit(inline="always")
def _insert(rows: Integers, scores: Floats, first: int, last: int, row: int, score: np.float32) -> None:
    """Insert a row into places `first` to `last`, which are sorted best first, if it beats the last."""
    place = last - 1
    if score > scores[place]:
        while place > first and scores[place - 1] < score:
            rows[place], scores[place] = rows[place - 1], scores[place - 1]
            place -= 1
        rows[place], scores[place] = row, score
