"""How the stages' products are kept between the tasks of a stored day, and shown in SQL.

A product travels as an Arrow table with a row per post, so that a deleted post can be taken out of it. One
that is such a table already needs no entry in KEEPERS.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from hottopic.cluster.method import Clustering
from hottopic.link.story_ids import inherit_stories
from hottopic.matrices.arrow import restore_matrix, tabulate_matrix
from hottopic.preprocess.terms import Terms
from hottopic.rank.ranking import Ranking
from hottopic.store.analyses import rankings
from hottopic.store.analyses.stories import load_topics
from hottopic.store.analyses.term_counts import load_terms, save_term_counts
from hottopic.store.analyses.vectors import replace_vectors

if TYPE_CHECKING:
    from hottopic.pipeline.stored import StoredDay

# The per-post arrays of a clustering, by the names under which they are stored.
CLUSTER_COLUMNS = {
    "label" if field.name == "labels" else field.name: field.name
    for field in fields(Clustering)
    if field.name != "memberships"
}


@dataclass(frozen=True)
class Keeper:
    """What is done with one product.

    Attributes
    ----------
    save : writes what SQL shows of it, and returns the rows to hand on, if any.
    load : makes it from those rows. Without this, a worker that needs the product runs its stage again.
    count : its size, for the run's summary.
    """

    save: Callable[["StoredDay", Any], pa.Table | None] = lambda stored, rows: rows
    load: Callable[["StoredDay", pa.Table], Any] | None = lambda stored, rows: rows.drop_columns("post_key")
    count: Callable[[Any], int] = len


def save_terms(stored: "StoredDay", terms: Terms) -> pa.Table:
    made_from = stored.fingerprints["preprocess"], stored.versions.posts_version
    save_term_counts(stored.connection, stored.collection, stored.day, terms, *made_from)
    return tabulate_matrix(terms.counts)


def restore_terms(stored: "StoredDay", rows: pa.Table) -> Terms:
    return load_terms(stored.connection, stored.collection, stored.day, rows)


def save_features(stored: "StoredDay", vectors: csr_array) -> None:
    vocabulary = stored.work["terms"].vocabulary
    replace_vectors(stored.connection, stored.analysis.analysis_id, stored.keys, vectors, vocabulary)


def save_clusters(stored: "StoredDay", clustering: Clustering) -> pa.Table:
    arrays = {column: getattr(clustering, field) for column, field in CLUSTER_COLUMNS.items()}
    rows = pa.table({column: array for column, array in arrays.items() if array is not None})
    densities = (
        None
        if clustering.rho is None
        else rows.select(["rho", "delta"]).append_column("post_key", stored.keys)
    )
    rankings.replace_densities(stored.connection, stored.analysis.analysis_id, densities)
    if clustering.memberships is None:
        return rows
    memberships = tabulate_matrix(clustering.memberships)
    columns = dict(
        zip(rows.column_names + memberships.column_names, rows.columns + memberships.columns, strict=True)
    )
    return pa.table(columns, metadata={"clusters": str(clustering.memberships.shape[1])})


def restore_clusters(stored: "StoredDay", rows: pa.Table) -> Clustering:
    is_fuzzy = "values" in rows.column_names
    return Clustering(
        memberships=restore_matrix(rows, int(rows.schema.metadata[b"clusters"])) if is_fuzzy else None,
        **{
            field: np.array(rows[column])
            for column, field in CLUSTER_COLUMNS.items()
            if column in rows.column_names
        },
    )


def save_ranking(stored: "StoredDay", ranking: Ranking) -> None:
    connection, (analysis_id, is_ranked) = stored.connection, stored.analysis
    if is_ranked:
        ranking = replace(
            ranking, topics=inherit_stories(ranking.topics, load_topics(connection, analysis_id))
        )
        rankings.replace_ranking(connection, stored.collection, analysis_id, stored.keys, ranking)
    else:
        rankings.add_ranking(connection, analysis_id, stored.keys, ranking)


def count_vectors(vectors: csr_array) -> int:
    return int(np.count_nonzero(np.diff(vectors.indptr)))


def count_clusters(clustering: Clustering) -> int:
    return int(np.count_nonzero(np.bincount(clustering.labels[clustering.labels >= 0])))


KEEPERS = {
    "terms": Keeper(save_terms, restore_terms, lambda terms: len(terms.vocabulary)),
    # Weighing the terms again takes no longer than writing and reading a second copy of the vectors.
    "features": Keeper(save_features, None, count_vectors),
    "clusters": Keeper(save_clusters, restore_clusters, count_clusters),
    "ranking": Keeper(save_ranking, None, lambda ranking: len(ranking.topics)),
}
