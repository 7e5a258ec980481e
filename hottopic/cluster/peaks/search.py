"""Similarity searches through an inverted index, at a bounded cost per row.

Rows are searched independently of each other, so the results do not depend on the number of threads.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hottopic.cluster.peaks import constants, kernels
from hottopic.cluster.peaks.kernels import Integers, Scores, Sparse
from hottopic.cluster.peaks.labels import Labels
from hottopic.matrices.rows import list_members
from hottopic.matrices.threads import share_rows

# Importing Numba and loading the compiled kernels takes 0.3 s, which small inputs would not earn back.
# So the kernels run as plain Python until this many stored values have gone through them.
INTERPRETED_VALUES = 10_000
_values_so_far = 0


class Matches(NamedTuple):
    """For each row, the best others and their scores, best first. Unfilled places hold -1 and 0."""

    rows: Integers
    scores: Scores


def find_neighbours(vectors: csr_array, count: int) -> Matches:
    """Find each row's most similar rows. For a common term, only the rows nearest in order are tried."""
    budget = constants.POSTINGS_PER_POST, constants.MIN_POSTINGS_PER_TERM
    return _search(kernels.find_neighbours, vectors, vectors, count, *budget)


def find_matches(
    queries: csr_array, targets: csr_array, count: int, *, earlier_only: bool = False
) -> Matches:
    """Find the targets with the largest dot product, or only among those before the query's own row."""
    return _search(kernels.find_matches, queries, targets, count, earlier_only)


def keep_largest(matrix: csr_array, most: int) -> csr_array:
    """Cut each row to its largest values, which must be positive. A tie goes to the first."""
    starts = np.append(0, np.diff(matrix.indptr).clip(max=most).cumsum()).astype(np.int32)
    columns, values = np.zeros(starts[-1], np.int32), np.zeros(starts[-1], np.float32)
    _run(kernels.keep_largest, matrix, (starts, columns, values))
    return csr_array((values, columns, starts), matrix.shape)


def count_columns(matrix: csr_array, labels: Labels) -> csr_array:
    """Return, for each label, how many of its rows have each column. It is a faster `add_rows` for ones."""
    members = list_members(labels)
    lengths = np.zeros(members.shape[0], np.int32)
    parts = _run(kernels.count_columns, members, _unpack(matrix), matrix.shape[1], lengths)
    columns, counts = map(np.concatenate, zip(*parts, strict=True))
    starts = np.append(0, lengths.cumsum()).astype(np.int32)
    return csr_array((counts, columns, starts), (len(lengths), matrix.shape[1]))


def load_kernels() -> None:
    """Load the compiled kernels now, while the caller has time to spare, rather than at their first use."""
    global _values_so_far
    _values_so_far += INTERPRETED_VALUES
    one = csr_array(np.ones((1, 1), np.float32))
    find_neighbours(one, 1)
    find_matches(one, keep_largest(count_columns(one, np.zeros(1, np.int32)), 1), 1)


def _search(
    kernel: Callable[..., None], queries: csr_array, targets: csr_array, count: int, *extras: Any
) -> Matches:
    shape = queries.shape[0], count
    rows, scores = np.full(shape, -1, np.int32), np.zeros(shape, np.float32)
    _run(kernel, queries, _unpack(targets.tocsc()), targets.shape[0], count, rows, scores, *extras)
    return Matches(rows, scores)


def _run(kernel: Callable[..., Any], matrix: csr_array, *arguments: Any) -> list[Any]:
    """Run a kernel on all rows of a matrix, and return the result of each thread."""
    global _values_so_far
    _values_so_far += matrix.nnz
    if _values_so_far > INTERPRETED_VALUES:
        from hottopic.cluster.peaks.compiling import compile_kernel

        kernel = compile_kernel(kernel)
    unpacked = _unpack(matrix)
    return share_rows(lambda first, last: kernel(first, last, unpacked, *arguments), matrix.indptr)


def _unpack(matrix: csr_array) -> Sparse:
    """Convert to fixed types, because Numba compiles a kernel anew for each type, read-only arrays too."""
    return (
        np.require(matrix.indptr, np.int32, ["C", "W"]),
        np.require(matrix.indices, np.int32, ["C", "W"]),
        np.require(matrix.data, np.float32, ["C", "W"]),
    )
