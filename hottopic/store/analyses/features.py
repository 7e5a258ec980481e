"""Terms, vectors and clusterings as Arrow rows, one per post, and the term history."""

from datetime import date

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array
from sqlalchemy import Connection

from hottopic.cluster.method import Clustering
from hottopic.preprocess.terms import TermCounts, Terms
from hottopic.store.analyses.days import OF_DAY
from hottopic.store.bulk import copy_in
from hottopic.store.collections import Collection
from hottopic.store.database import fetch_bulky, query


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


def tabulate_clustering(clustering: Clustering) -> pa.Table:
    rows = pa.table({"label": clustering.labels})
    if clustering.rho is not None:
        rows = rows.append_column("rho", [clustering.rho]).append_column("delta", [clustering.delta])
    if clustering.memberships is not None:
        memberships = tabulate_matrix(clustering.memberships)
        for name in memberships.column_names:
            rows = rows.append_column(name, memberships[name])
        rows = rows.replace_schema_metadata({"clusters": str(clustering.memberships.shape[1])})
    return rows


def restore_clustering(rows: pa.Table) -> Clustering:
    is_fuzzy = "values" in rows.column_names
    return Clustering(
        labels=np.array(rows["label"]),
        memberships=restore_matrix(rows, int(rows.schema.metadata[b"clusters"])) if is_fuzzy else None,
        **{name: np.array(rows[name]) for name in ("rho", "delta") if name in rows.column_names},
    )


def save_term_counts(
    connection: Connection, collection: Collection, day: date, terms: Terms, fingerprint: str, version: int
) -> None:
    counted = terms.count_posts()
    of_day = {"collection_id": collection.collection_id, "day": day}
    query(connection, f"delete from day_terms where {OF_DAY}", **of_day)
    row = {
        "collection_id": pa.array([collection.collection_id], pa.int32()),
        "day": [day],
        "fingerprint": [fingerprint],
        "posts_version": [version],
        "posts": pa.array([counted.posts], pa.int32()),
        "terms": as_one_list(terms.vocabulary),
        "spellings": as_one_list(terms.spellings),
        "posts_with_term": as_one_list(pa.array(counted.posts_with_term)),
    }
    copy_in(connection, "day_terms", pa.table(row))


def as_one_list(values: pa.Array) -> pa.ListArray:
    return pa.ListArray.from_arrays([0, len(values)], values)


def load_terms(connection: Connection, collection: Collection, day: date, bags: pa.Table) -> Terms:
    [stored] = fetch_bulky(
        connection,
        f"select terms, spellings from day_terms where {OF_DAY}",
        collection_id=collection.collection_id,
        day=day,
    )
    vocabulary, spellings = (pa.array(words, pa.string()) for words in stored)
    return Terms(restore_matrix(bags, len(vocabulary)), vocabulary, spellings)


def load_history(connection: Connection, collection: Collection, days: list[date]) -> list[TermCounts]:
    rows = fetch_bulky(
        connection,
        """select terms, posts_with_term, posts from day_terms
           where collection_id = :collection_id and day = any(:days) and posts > 0 order by day""",
        collection_id=collection.collection_id,
        days=days,
    )
    return [
        TermCounts(pa.array(terms, pa.string()), np.array(posts_with_term, np.int32), posts)
        for terms, posts_with_term, posts in rows
    ]
