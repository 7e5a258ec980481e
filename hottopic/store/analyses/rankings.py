"""Publishing a day's features and ranking as rows that SQL can read."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array
from sqlalchemy import Connection

from hottopic.cluster.method import Clustering
from hottopic.rank.ranking import Ranking
from hottopic.store.analyses.stories import carry_stories
from hottopic.store.bulk import copy_in
from hottopic.store.database import query


def replace_vectors(
    connection: Connection, analysis_id: int, keys: pa.Array, vectors: csr_array, vocabulary: pa.Array
) -> None:
    query(connection, "delete from post_vectors where analysis_id = :analysis_id", analysis_id=analysis_id)
    order = pc.sort_indices(keys).to_numpy()  # an index grows fastest at its end
    vectors = vectors[order]
    offsets = pa.array(vectors.indptr, pa.int32())
    rows = pa.table(
        {
            "post_key": keys.take(order),
            "terms": pa.ListArray.from_arrays(offsets, vocabulary.take(vectors.indices)),
            "weights": pa.ListArray.from_arrays(offsets, pa.array(vectors.data, pa.float32())),
        }
    )
    copy_in(connection, "post_vectors", rows, analysis_id=analysis_id)


def replace_densities(
    connection: Connection, analysis_id: int, keys: pa.Array, clustering: Clustering
) -> None:
    query(connection, "delete from post_densities where analysis_id = :analysis_id", analysis_id=analysis_id)
    if clustering.rho is not None:
        rows = pa.table({"post_key": keys, "rho": clustering.rho, "delta": clustering.delta})
        copy_in(connection, "post_densities", rows, analysis_id=analysis_id)


def delete_ranking(connection: Connection, analysis_id: int) -> None:
    query(
        connection,
        """with gone as (delete from topics where analysis_id = :analysis_id returning topic_id)
           delete from assignments where topic_id = any(array(select topic_id from gone))""",
        analysis_id=analysis_id,
    )


def replace_ranking(connection: Connection, analysis_id: int, keys: pa.Array, ranking: Ranking) -> None:
    """Swap in a new ranking. Until the transaction ends, readers see the old one whole."""
    examples = ranking.topics["examples"].combine_chunks()
    topics = (
        ranking.topics.drop_columns(["title_post", "examples"])
        .append_column("title_post", keys.take(ranking.topics["title_post"]))
        .append_column("examples", pa.ListArray.from_arrays(examples.offsets, keys.take(examples.values)))
    )
    topics = carry_stories(connection, analysis_id, topics)
    delete_ranking(connection, analysis_id)
    copy_in(connection, "topics", topics, analysis_id=analysis_id)

    by_rank = query(
        connection,
        "select topic_id from topics where analysis_id = :analysis_id order by rank",
        analysis_id=analysis_id,
    )
    topic_ids = np.fromiter(by_rank.scalars(), np.int64)
    placed = ranking.assignments
    assignments = (
        placed.select(["membership", "is_primary", "side"])
        .append_column("topic_id", [topic_ids[placed["rank"].to_numpy() - 1]])
        .append_column("post_key", keys.take(placed["post"]))
    )
    copy_in(connection, "assignments", assignments.sort_by("topic_id"))
    sides = ranking.sides.append_column("topic_id", [topic_ids[ranking.sides["rank"].to_numpy() - 1]])
    copy_in(connection, "topic_sides", sides.drop_columns("rank"))
