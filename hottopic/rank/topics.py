"""Clusters to ranked topics."""

from typing import Literal

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.method import Clustering
from hottopic.matrices.groups import count_members
from hottopic.rank.measures import measure_topics
from hottopic.rank.ranking import ASSIGNMENT_SCHEMA, SIDE_SCHEMA, TOPIC_SCHEMA, Ranking
from hottopic.rank.sides import measure_sides
from hottopic.window import Window

NO_TOPICS = Ranking(TOPIC_SCHEMA.empty_table(), SIDE_SCHEMA.empty_table(), ASSIGNMENT_SCHEMA.empty_table())


def rank_topics(
    window: Window, vectors: csr_array, clustering: Clustering, rank_by: Literal["heat", "posts", "influence"]
) -> Ranking:
    """Measure and order a window's clusters. A fuzzy cluster that is no post's nearest is dropped.

    Parameters
    ----------
    window : Window
        The posts, their terms and their history.
    vectors : sparse array of shape (posts, terms)
        What was clustered.
    clustering : Clustering
        What a method made of them.
    rank_by : {"heat", "posts", "influence"}
        The measure that orders the topics. By posts only the first is hot, as in the MDPC paper, and by
        influence the first half, as in the DASFA-FCM paper.
    """
    clusters = np.flatnonzero(count_members(clustering.labels))
    if not len(clusters):
        return NO_TOPICS
    renumbered = np.full(clusters[-1] + 2, -1, np.int32)  # the last entry serves label -1
    renumbered[clusters] = np.arange(len(clusters))
    labels = renumbered[clustering.labels]
    measures = measure_topics(window, labels)
    by_size = _place(measures["posts"].to_numpy())
    by_influence = _place(measures["influence"].to_numpy())
    if rank_by == "posts":
        ranks, is_hot = by_size, by_size == 1
    elif rank_by == "influence":
        ranks, is_hot = by_influence, by_influence <= (len(clusters) + 1) // 2
    else:
        ranks, is_hot = _place(measures["heat"].to_numpy()), measures["is_hot"]
    columns = {name: measures[name] for name in measures.column_names}
    columns |= {"rank": ranks, "size_rank": by_size, "influence_rank": by_influence, "is_hot": is_hot}
    topics = pa.table(columns, TOPIC_SCHEMA).sort_by("rank")
    memberships = None if clustering.memberships is None else clustering.memberships[:, clusters]
    sides, side_of_post = measure_sides(window, clustering.sides, np.append(ranks, 0)[labels])
    return Ranking(topics, sides, _list_assignments(labels, memberships, ranks, side_of_post))


def _place(values: NDArray[np.number]) -> NDArray[np.int32]:
    """Return each value's place from the largest, which is 1."""
    return (np.argsort(np.argsort(-values, kind="stable")) + 1).astype(np.int32)


def _list_assignments(
    labels: NDArray[np.int32],
    memberships: csr_array | None,
    ranks: NDArray[np.int32],
    side_of_post: NDArray[np.int32],
) -> pa.Table:
    if memberships is None:
        posts = np.flatnonzero(labels >= 0)
        topics, shares = labels[posts], np.ones(len(posts), np.float32)
    else:
        stored = memberships.tocoo()
        posts, topics, shares = stored.row, stored.col, stored.data
    is_primary = topics == labels[posts]
    sides = pa.array(side_of_post[posts], mask=~is_primary | (side_of_post[posts] == 0))
    rows = pa.table([posts, ranks[topics], shares, is_primary, sides], schema=ASSIGNMENT_SCHEMA)
    return rows.sort_by([("post", "ascending"), ("rank", "ascending")])
