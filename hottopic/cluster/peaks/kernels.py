"""The inner loops of search.py, as plain Python that Numba can compile. Both ways give the same results.

Each kernel works on a range of rows, which do not depend on each other. A term's postings are the rows that
have it. Indices are cast to unsigned where it matters, to spare Numba's check for an index from the end.
The kernels stay in one file because Numba's cache notices changes only to the file of the caller.
"""

from typing import Any

import numpy as np
from numpy import uint32
from numpy.typing import NDArray

Integers = NDArray[np.int32]
Scores = NDArray[np.float32]
Sparse = tuple[Integers, Integers, Scores]  # where each row starts, then the columns and values of all

TINY = np.float32(1e-20)  # keeps a sum from staying 0, which marks a row as not yet seen
CACHE_LINE = 16  # values
ROWS_AHEAD = 8  # of a group, that are being fetched
BISECTIONS = 8  # at most
LOW_BITS = 0xFFFFFFFF  # of a sort key


def find_neighbours(
    first_row: int,
    last_row: int,
    vectors: Sparse,
    index: Sparse,
    total: int,
    count: int,
    rows: Integers,
    scores: Scores,
    postings_per_row: int,
    min_postings_per_term: int,
) -> None:
    """Shortlist rows by a partial dot product over a bounded number of postings, then score those exactly."""
    starts, terms, weights = vectors
    posting_starts, postings, posting_weights = index
    sums, seen, seen_sums, best = _make_scratch(total)
    own_weights = np.zeros(len(posting_starts) - 1, np.float32)
    own_postings = posting_starts.copy()  # where the current row stands in each term's postings
    for at in range(starts[first_row]):
        own_postings[terms[at]] += 1
    shortlist, exact_scores = np.empty(2 * count, np.int32), np.empty(2 * count, np.float32)

    for row in range(first_row, last_row):
        width = max(postings_per_row // max(starts[row + 1] - starts[row], 1), min_postings_per_term)
        found = 0
        for at in range(starts[row], starts[row + 1]):
            term = terms[at]
            last = min(
                max(own_postings[term] - width // 2, posting_starts[term]) + width, posting_starts[term + 1]
            )
            first = max(last - width, posting_starts[term])
            found = _add_postings(postings, posting_weights, first, last, weights[at], sums, seen, found)
            own_weights[term] = weights[at]
            own_postings[term] += 1

        sums[row] = 0
        _collect_sums(sums, seen, found, seen_sums)
        found = _choose_best(seen_sums, 0, found, len(shortlist), best)
        for place in range(found):
            shortlist[place] = other = seen[uint32(best[place])]
            prefetch(terms, starts[uint32(other)])
            prefetch(weights, starts[uint32(other)])
        # Postings and rows lie anywhere in memory, so they are fetched before they are needed.
        if row + 1 < last_row:
            for at in range(starts[row + 1], starts[row + 2]):
                middle = own_postings[uint32(terms[at])]
                for place in range(middle - CACHE_LINE, middle + 2 * CACHE_LINE, CACHE_LINE):
                    prefetch(postings, place)
                    prefetch(posting_weights, place)
        if row + 2 < last_row:
            for at in range(starts[row + 2], starts[row + 3]):
                prefetch(own_postings, terms[at])
                prefetch(posting_starts, terms[at])
                prefetch(own_weights, terms[at])

        for place in range(found):
            other, score = shortlist[place], np.float32(0)
            for at in range(uint32(starts[other]), uint32(starts[other + 1])):
                score += own_weights[uint32(terms[at])] * weights[at]
            exact_scores[place] = score
        for place in range(_choose_best(exact_scores, 0, found, count, best)):
            rows[row, place], scores[row, place] = shortlist[best[place]], exact_scores[best[place]]
        for at in range(starts[row], starts[row + 1]):
            own_weights[terms[at]] = 0


def find_matches(
    first_row: int,
    last_row: int,
    queries: Sparse,
    index: Sparse,
    total: int,
    count: int,
    rows: Integers,
    scores: Scores,
    earlier_only: bool,
) -> None:
    """Fill in each query's best rows of the index by dot product, and those products."""
    starts, terms, weights = queries
    posting_starts, postings, posting_weights = index
    sums, seen, seen_sums, best = _make_scratch(total)
    for row in range(first_row, last_row):
        found = 0
        for at in range(starts[row], starts[row + 1]):
            first, last = posting_starts[terms[at]], posting_starts[terms[at] + 1]
            while earlier_only and last > first and postings[last - 1] >= row:
                last -= 1
            found = _add_postings(postings, posting_weights, first, last, weights[at], sums, seen, found)
        if row + 1 < last_row:
            for at in range(starts[row + 1], starts[row + 2]):
                first = posting_starts[uint32(terms[at])]
                for place in range(first, first + 2 * CACHE_LINE, CACHE_LINE):
                    prefetch(postings, place)
                    prefetch(posting_weights, place)
        _collect_sums(sums, seen, found, seen_sums)
        for place in range(_choose_best(seen_sums, 0, found, count, best)):
            rows[row, place], scores[row, place] = seen[best[place]], seen_sums[best[place]]


def keep_largest(first_row: int, last_row: int, matrix: Sparse, kept: Sparse) -> None:
    """Fill each row of `kept`, whose starts are given, with the largest values of that row of the matrix."""
    starts, columns, values = matrix
    kept_starts, kept_columns, kept_values = kept
    best = np.empty(starts[last_row] - starts[first_row] + 1, np.int64)
    for row in range(first_row, last_row):
        first, last = kept_starts[row], kept_starts[row + 1]
        if last - first == starts[row + 1] - starts[row]:
            for at in range(last - first):
                kept_columns[first + at] = columns[starts[row] + at]
                kept_values[first + at] = values[starts[row] + at]
        else:
            for at in range(_choose_best(values, starts[row], starts[row + 1], last - first, best)):
                kept_columns[first + at], kept_values[first + at] = columns[best[at]], values[best[at]]


def count_columns(
    first_group: int, last_group: int, members: Sparse, matrix: Sparse, width: int, lengths: Integers
) -> tuple[Integers, Scores]:
    """Return the columns that each group's rows have, and how many have each. Fill in their `lengths`."""
    member_starts, rows, _ = members
    starts, columns, _ = matrix
    first, last, most = member_starts[first_group], member_starts[last_group], 1
    for member in range(first, last):
        most += starts[rows[member] + 1] - starts[rows[member]]
    sums, seen = np.zeros(width, np.float32), np.empty(width + 1, np.int32)
    counted, counts, total = np.empty(most, np.int32), np.empty(most, np.float32), 0
    for group in range(first_group, last_group):
        found = 0
        for member in range(member_starts[group], member_starts[group + 1]):
            prefetch(columns, starts[rows[min(member + ROWS_AHEAD, last - 1)]])
            for at in range(uint32(starts[rows[member]]), uint32(starts[rows[member] + 1])):
                column: Any = uint32(columns[at])
                seen[uint32(found)] = column
                found += sums[column] == 0
                sums[column] += np.float32(1)
        for at in range(found):
            column = uint32(seen[found - 1 - at])
            counted[total + at], counts[total + at], sums[column] = column, sums[column], 0
        lengths[group] = found
        total += found
    return counted[:total], counts[:total]


def prefetch(array: NDArray, place: int) -> None:
    """Once compiled, have the processor fetch a value that will soon be read. Any place is safe."""


def _make_scratch(total: int) -> tuple[Scores, Integers, Scores, NDArray[np.int64]]:
    """Return a sum for each row, and room to list the rows that were seen, their sums and the best."""
    room = total + 1
    return (
        np.zeros(total, np.float32),
        np.empty(room, np.int32),
        np.empty(room, np.float32),
        np.empty(room, np.int64),
    )


def _add_postings(
    postings: Integers,
    values: Scores,
    first: int,
    last: int,
    weight: float,
    sums: Scores,
    seen: Integers,
    found: int,
) -> int:
    """Add to the sums of the rows in these postings, and return how many rows have now been seen."""
    for at in range(uint32(first), uint32(last)):
        other: Any = uint32(postings[at])
        before = sums[other]
        seen[uint32(found)] = other
        found += before == 0
        sums[other] = before + (weight * values[at] + TINY)
    return found


def _collect_sums(sums: Scores, seen: Integers, found: int, seen_sums: Scores) -> None:
    """Move the sums of the rows that were seen to `seen_sums`, which clears them for the next row."""
    for at in range(uint32(found)):
        other: Any = uint32(seen[at])
        seen_sums[at], sums[other] = sums[other], 0


def _choose_best(values: Scores, first: int, last: int, count: int, best: NDArray[np.int64]) -> int:
    """List in `best` the places of the `count` largest positive values, and return how many there are.

    Places from `first` to `last` compete. The largest comes first, and a tie goes to the earlier place.
    The sort does not branch on values, because the processor would mispredict most such branches.
    """
    cutoff, found = _find_cutoff(values, first, last, count), 0
    for at in range(uint32(first), uint32(last)):
        best[uint32(found)] = at
        found += values[at] > cutoff
    # An insertion sort. Positive floats sort as their bits do, so one integer holds a value and its place.
    for at in range(found):
        bits = np.float32(values[uint32(best[at])]).view(np.int32)
        key = np.int64(bits) << 32 | LOW_BITS - best[at]
        for place in range(min(at, count)):
            best[place], key = max(best[place], key), min(best[place], key)
        best[min(at, count)] = key
    for place in range(min(found, count)):
        best[place] = LOW_BITS - (best[place] & LOW_BITS)
    return min(found, count)


def _find_cutoff(values: Scores, first: int, last: int, count: int) -> np.float32:
    """Return, by bisection, a value that the `count` largest exceed, and few others.

    Counting takes many values an instruction, and so is much faster than sorting them all.
    """
    low, enough = np.float32(0), count + count // 4 + 1
    if last - first <= enough:
        return low
    top = np.int32(0)
    for at in range(uint32(first), uint32(last)):
        top = max(top, np.float32(values[at]).view(np.int32))  # a maximum of floats is not vectorised
    high = np.int32(top).view(np.float32)
    for _ in range(BISECTIONS):
        middle, above = (low + high) * np.float32(0.5), np.int32(0)
        for at in range(uint32(first), uint32(last)):
            above = np.int32(above + (values[at] > middle))
        if above < count:
            high = middle
        else:
            low = middle
            if above <= enough:
                break
    return low


HELPERS = (_make_scratch, _add_postings, _collect_sums, _choose_best, _find_cutoff)
