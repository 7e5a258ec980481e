"""A day's densities and ranking as rows that SQL can read. `keys` holds each post's post_key."""

import numpy as np
import pyarrow as pa
from sqlalchemy import Connection, delete, select

from hottopic.rank.ranking import Ranking
from hottopic.store.analyses.tables import assignments, post_densities, topics
from hottopic.store.bulk import copy_in
from hottopic.store.collections import Collection, has_rows
from hottopic.store.conditions import is_in_result
from hottopic.store.corrections.applying import apply_corrections, lift_corrections
from hottopic.store.corrections.tables import story_corrections

KEYS_PER_STRETCH = 32_768


def replace_densities(connection: Connection, analysis_id: int, densities: pa.Table | None) -> None:
    """Store `post_key`, `rho` and `delta`, from the methods that have a decision graph."""
    connection.execute(delete(post_densities).where(post_densities.c.analysis_id == analysis_id))
    if densities is not None:
        copy_in(connection, "post_densities", densities, analysis_id=analysis_id)


def replace_ranking(
    connection: Connection, collection: Collection, analysis_id: int, keys: pa.Array, ranking: Ranking
) -> None:
    """Swap in a ranking. The caller locks the analysis; readers see the old ranking until it commits."""
    is_corrected = has_rows(connection, collection, story_corrections)
    if is_corrected:
        lift_corrections(connection, analysis_id)
    is_of_analysis = topics.c.analysis_id == analysis_id
    old_ids = select(topics.c.topic_id).where(is_of_analysis)
    connection.execute(delete(assignments).where(is_in_result(assignments.c.topic_id, old_ids)))
    connection.execute(delete(topics).where(is_of_analysis))
    add_ranking(connection, analysis_id, keys, ranking)
    if is_corrected:
        # By the story ids that the topics have inherited, so that a hidden story stays hidden until linking.
        apply_corrections(connection, analysis_id)


def add_ranking(connection: Connection, analysis_id: int, keys: pa.Array, ranking: Ranking) -> None:
    """Store the ranking of an analysis that has no topics."""
    if not len(ranking.topics):
        return
    examples = ranking.topics["examples"].combine_chunks()
    rows = (
        ranking.topics.drop_columns(["title_post", "examples"])
        .append_column("title_post", keys.take(ranking.topics["title_post"]))
        .append_column("examples", pa.ListArray.from_arrays(examples.offsets, keys.take(examples.values)))
    )
    copy_in(connection, "topics", rows, analysis_id=analysis_id)
    by_rank = connection.scalars(
        select(topics.c.topic_id).filter_by(analysis_id=analysis_id).order_by(topics.c.rank)
    )
    topic_ids = np.fromiter(by_rank, np.int64)

    def swap_rank_for_id(table: pa.Table) -> pa.Table:
        return table.drop_columns("rank").append_column("topic_id", [topic_ids[table["rank"].to_numpy() - 1]])

    placed = ranking.assignments.drop_columns("post").append_column(
        "post_key", keys.take(ranking.assignments["post"])
    )
    copy_in(connection, "assignments", _sort_for_indexes(swap_rank_for_id(placed)))
    copy_in(connection, "topic_sides", swap_rank_for_id(ranking.sides))


def _sort_for_indexes(rows: pa.Table) -> pa.Table:
    """Order assignments by topic within stretches of keys.

    A topic's rows then lie on few pages, and the index of keys is written a small part at a time.
    """
    keys = rows["post_key"].to_numpy()
    return rows.take(np.lexsort((keys, rows["topic_id"].to_numpy(), keys // KEYS_PER_STRETCH)))
