"""Small operations on the rows of sparse matrices."""

from copy import copy
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array, vstack

from hottopic.matrices.arrays import Floats, Places
from hottopic.matrices.groups import list_distinct, number_keys
from hottopic.matrices.threads import count_threads, share_rows


def replace_values(matrix: csr_array, values: NDArray[np.number]) -> csr_array:
    """Return a matrix with these values in the same places. No array is copied without need."""
    replaced = copy(matrix)  # the constructor's checks would take longer than most work on a small matrix
    replaced.data = values.astype(np.float32, copy=False)
    return replaced


def mark_presence(matrix: csr_array) -> csr_array:
    return replace_values(matrix, np.ones(matrix.nnz, np.float32))


def spread_rows(matrix: csr_array, per_row: NDArray) -> NDArray:
    """Return, for each stored value, its row's entry of `per_row`."""
    return np.repeat(per_row, np.diff(matrix.indptr))


def sum_rows(matrix: csr_array, values: NDArray[np.number]) -> NDArray[np.float32]:
    """Add up, row by row, one value for each that is stored."""
    return replace_values(matrix, values) @ np.ones(matrix.shape[1], np.float32)


def scale_rows(matrix: csr_array) -> csr_array:
    """Give every row that is not empty a length of 1."""
    lengths = np.sqrt(sum_rows(matrix, np.square(matrix.data, dtype=np.float32)))
    return replace_values(matrix, matrix.data / spread_rows(matrix, lengths))


def list_members(labels: NDArray[np.integer]) -> csr_array:
    """Return labels x rows, with 1 where the row has the label. Label -1 is left out."""
    is_member = labels >= 0
    starts = np.zeros(len(labels) + 1, np.int32)
    is_member.cumsum(out=starts[1:])
    by_row = np.ones(starts[-1], np.float32), labels[is_member].astype(np.int32), starts
    return csc_array(by_row, (labels.max(initial=-1) + 1, len(labels))).tocsr()


def mark_labels(labels: NDArray[np.integer]) -> csr_array:
    """Return rows x labels, with 1 where the row has the label. A row with label -1 is empty."""
    return list_members(labels).T.tocsr()


def add_rows(matrix: csr_array, labels: NDArray[np.integer]) -> csr_array:
    """Return, in row i, the sum of the rows with label i, with unsorted columns. Label -1 is left out."""
    members = list_members(labels)
    if count_threads(members.nnz) == 1:
        return members @ matrix
    return vstack(share_rows(lambda first, last: members[first:last] @ matrix, members.indptr), "csr")


def take_repeated(counts: csr_array) -> tuple[Places, Floats]:
    """Return the columns in which some row counts two or more, and all counts in those as a dense array."""
    columns = list_distinct(counts.indices[counts.data >= 2]).astype(np.intp)
    return columns, counts[:, columns].toarray()


def find_originals(matrix: csr_array, is_compared: NDArray[np.bool_] | bool = True) -> NDArray[np.intp]:
    """Return, for each row, the first row that has values in the same columns, among those compared."""
    # A row's hash is the sum of a random 64-bit number for each of its columns.
    marks = _draw_marks(1 << int(matrix.shape[1]).bit_length())[: matrix.shape[1]] * is_compared

    def hash_rows(first: int, last: int) -> NDArray[np.uint64]:
        starts = matrix.indptr[first : last + 1]
        sums = np.zeros(starts[-1] - starts[0] + 1, np.uint64)
        marks[matrix.indices[starts[0] : starts[-1]]].cumsum(out=sums[1:])
        return np.diff(sums[starts - starts[0]])

    kinds = number_keys(np.concatenate(share_rows(hash_rows, matrix.indptr)))
    return np.flatnonzero(np.diff(np.maximum.accumulate(kinds), prepend=-1))[kinds]


@cache
def _draw_marks(count: int) -> NDArray[np.uint64]:
    return np.random.default_rng(0).integers(1 << 64, size=count, dtype=np.uint64)
