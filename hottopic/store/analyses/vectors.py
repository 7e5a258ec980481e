"""The posts' features as SQL reads them, through the view `post_terms`.

Posts with neighbouring keys share a row, since PostgreSQL takes longer over a row than over its contents.
"""

from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array
from sqlalchemy import ColumnElement, Connection, delete, insert

from hottopic.store.analyses.tables import post_vectors
from hottopic.store.bulk import copy_in
from hottopic.store.conditions import is_among

KEYS_PER_BLOCK = 16  # the view has this number too


def replace_vectors(
    connection: Connection, analysis_id: int, keys: pa.Array, vectors: csr_array, vocabulary: pa.Array
) -> None:
    """Store an analysis's vectors. `keys` holds each post's post_key."""
    connection.execute(delete(post_vectors).where(post_vectors.c.analysis_id == analysis_id))
    order = np.argsort(keys.to_numpy())
    keys, vectors = keys.take(order), vectors[order]
    terms = pa.ListArray.from_arrays(pa.array(vectors.indptr, pa.int32()), vocabulary.take(vectors.indices))
    blocks, first_posts, sizes = np.unique(
        keys.to_numpy() // KEYS_PER_BLOCK, return_index=True, return_counts=True
    )
    bounds = np.append(first_posts, len(keys)).astype(np.int32)
    ends = vectors.indptr[1:] - vectors.indptr[first_posts].repeat(sizes)
    rows = {
        "block": blocks,
        "post_keys": pa.ListArray.from_arrays(bounds, keys),
        "terms": pa.ListArray.from_arrays(bounds, pc.binary_join(terms, " ")),
        "ends": pa.ListArray.from_arrays(bounds, pa.array(ends, pa.int32())),
        "weights": pa.ListArray.from_arrays(
            pa.array(vectors.indptr[bounds], pa.int32()), pa.array(vectors.data, pa.float32())
        ),
    }
    copy_in(connection, "post_vectors", pa.table(rows), analysis_id=analysis_id)


def drop_vectors(connection: Connection, is_of_day: ColumnElement[bool], keys: list[int] | None) -> None:
    """Delete the vectors of some posts, or of all, from the rows that meet the condition."""
    rows = delete(post_vectors).where(is_of_day)
    if keys is None:
        connection.execute(rows)
        return
    touched = rows.where(is_among(post_vectors.c.block, {key // KEYS_PER_BLOCK for key in keys}))
    dropped, remaining = set(keys), []
    for block in connection.execute(touched.returning(post_vectors)).mappings():
        if (is_kept := np.array([key not in dropped for key in block["post_keys"]])).any():
            lengths = np.diff(block["ends"], prepend=0)
            kept = {
                "post_keys": list(compress(block["post_keys"], is_kept)),
                "terms": list(compress(block["terms"], is_kept)),
                "ends": lengths[is_kept].cumsum().tolist(),
                "weights": list(compress(block["weights"], is_kept.repeat(lengths))),
            }
            remaining.append({**block, **kept})
    if remaining:
        connection.execute(insert(post_vectors), remaining)
