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
    sums, seen, seen_sums = _make_scratch(total)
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
            found = _add_postings(postings, posting_weights, first, last, weights[at], sums, seen, found)
            own_weights[term] = weights[at]
            own_postings[term] += 1
        # Postings and rows lie anywhere in memory, so those of the next rows are fetched ahead.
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

        sums[row] = 0
        found = _narrow_down(sums, seen, seen_sums, found, len(shortlist))
        for at in range(found):
            prefetch(terms, starts[uint32(seen[at])])
            prefetch(weights, starts[uint32(seen[at])])
        rough_scores[:] = 0
        for at in range(found):
            _insert(shortlist, rough_scores, 0, len(shortlist), seen[at], seen_sums[at])
        for place in range(min(found, len(shortlist))):
            other, score = shortlist[place], np.float32(0)
            for at in range(uint32(starts[other]), uint32(starts[other + 1])):
                score += own_weights[uint32(terms[at])] * weights[at]
            _insert(rows, scores, row * count, (row + 1) * count, other, score)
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
    starts, terms, weights = queries
    posting_starts, postings, posting_weights = index
    sums, seen, seen_sums = _make_scratch(total)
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
        for at in range(_narrow_down(sums, seen, seen_sums, found, count)):
            _insert(rows, scores, row * count, (row + 1) * count, seen[at], seen_sums[at])


def keep_largest(first_row: int, last_row: int, matrix: Sparse, kept: Sparse) -> None:
    starts, columns, values = matrix
    kept_starts, kept_columns, kept_values = kept
    for row in range(first_row, last_row):
        first, last = kept_starts[row], kept_starts[row + 1]
        if last - first == starts[row + 1] - starts[row]:
            for at in range(last - first):
                kept_columns[first + at] = columns[starts[row] + at]
                kept_values[first + at] = values[starts[row] + at]
        else:
            highest = TINY
            for at in range(starts[row], starts[row + 1]):
                highest = max(highest, values[at])
            least = _find_cutoff(values[starts[row] : starts[row + 1]], highest, last - first)
            for at in range(starts[row], starts[row + 1]):
                if values[at] > least:
                    _insert(kept_columns, kept_values, first, last, columns[at], values[at])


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


def _make_scratch(total: int) -> tuple[Scores, Integers, Scores]:
    """Return a sum for each row, and room to list the rows that were seen and their sums."""
    return np.zeros(total, np.float32), np.empty(total + 1, np.int32), np.empty(total + 1, np.float32)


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


def _narrow_down(sums: Scores, seen: Integers, seen_sums: Scores, found: int, count: int) -> int:
    """Clear the sums, keep in `seen` and `seen_sums` a few more than the `count` best, and say how many."""
    highest = TINY
    for at in range(uint32(found)):
        other: Any = uint32(seen[at])
        seen_sums[at], sums[other] = sums[other], 0
        highest = max(highest, seen_sums[at])
    least, kept = _find_cutoff(seen_sums[:found], highest, count), 0
    for at in range(uint32(found)):
        value = seen_sums[at]
        seen[uint32(kept)], seen_sums[uint32(kept)] = seen[at], value
        kept += value > least
    return kept


def _find_cutoff(values: Scores, high: np.float32, count: int) -> np.float32:
    """Return, by bisection from the highest, a value that the `count` largest exceed, and few others.

    Counting takes many values an instruction, whereas ranking them mispredicts a branch for most.
    """
    low, enough = np.float32(0), count + count // 4 + 1
    if len(values) <= enough:
        return low
    for _ in range(BISECTIONS):
        middle, above = (low + high) * np.float32(0.5), np.int32(0)
        for at in range(uint32(len(values))):
            above = np.int32(above + (values[at] > middle))
        if above < count:
            high = middle
        else:
            low = middle
            if above <= enough:
                break
    return low


def _insert(rows: Integers, scores: Scores, first: int, last: int, row: int, score: np.float32) -> None:
    """Insert a row into places `first` to `last`, which are sorted best first, if it beats the last."""
    place = last - 1
    if score > scores[uint32(place)]:
        while place > first and scores[uint32(place - 1)] < score:
            rows[uint32(place)], scores[uint32(place)] = rows[uint32(place - 1)], scores[uint32(place - 1)]
            place -= 1
        rows[uint32(place)], scores[uint32(place)] = row, score


HELPERS = (_make_scratch, _add_postings, _narrow_down, _find_cutoff, _insert)
