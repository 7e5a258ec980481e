"""Sparse matrices as Arrow tables with a row for each of theirs, so that rows can be stored and removed."""

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array


def tabulate_matrix(matrix: csr_array) -> pa.Table:
    offsets = pa.array(matrix.indptr, pa.int32())
    return pa.table(
        {
            "columns": pa.ListArray.from_arrays(offsets, pa.array(matrix.indices, pa.int32())),
            "values": pa.ListArray.from_arrays(offsets, pa.array(matrix.data)),
        }
    )


def restore_matrix(rows: pa.Table, width: int) -> csr_array:
    columns, values = (rows[name].combine_chunks() for name in ("columns", "values"))
    parts = (values.values, columns.values, columns.offsets if len(rows) else pa.array([0]))
    return csr_array(tuple(np.array(part) for part in parts), shape=(len(rows), width))
