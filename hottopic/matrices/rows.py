"""Small operations on the rows of sparse matrices."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from hottopic.matrices.threads import share_rows


def replace_values(matrix: csr_array, values: NDArray[np.number]) -> csr_array:
    """Return a matrix with these values in the same places. The two share their index arrays."""
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)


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


def add_rows(matrix: csr_array, labels: NDArray[np.integer]) -> csr_array:
    """Return, in row i, the sum of the rows with label i, with unsorted columns. Label -1 is left out."""
    rows = np.flatnonzero(labels >= 0).astype(np.int32)
    shape = (labels.max(initial=-1) + 1, len(labels))
    members = csr_array((np.ones(len(rows), np.float32), (labels[rows].astype(np.int32), rows)), shape)
    return vstack(share_rows(lambda first, last: members[first:last] @ matrix, members.indptr), "csr")


def find_originals(matrix: csr_array, is_compared: NDArray[np.bool_] | bool = True) -> NDArray[np.intp]:
    """Return, for each row, the first row that has values in the same columns, among those compared."""
    # A row's hash is the sum of a random 64-bit number for each of its columns.
    marks = _draw_marks(matrix.shape[1]) * is_compared
    sums = np.append(np.uint64(0), marks[matrix.indices].cumsum())
    _, firsts, kinds = np.unique(np.diff(sums[matrix.indptr]), return_index=True, return_inverse=True)
    return firsts[kinds]


@lru_cache(maxsize=1)
def _draw_marks(count: int) -> NDArray[np.uint64]:
    return np.random.default_rng(0).integers(1 << 64, size=count, dtype=np.uint64)
