"""Small topics that are only a few posts of an event, set apart by a hashtag or a spelling of their own."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks.labels import Labels
from hottopic.matrices.groups import count_members
from hottopic.matrices.rows import add_rows, replace_values, spread_rows, sum_rows
from hottopic.meaning import constants
from hottopic.meaning.graph import Graph, scale_vectors


def place_splinters(
    graph: Graph, presence: csr_array, labels: Labels, is_event: NDArray[np.bool_], granularity: float
) -> NDArray[np.intp]:
    """Return for each topic the much larger event of which it is a splinter, or else the topic itself.

    A splinter means what the event means, has its words, and has its neighbours there rather than in itself.

    Parameters
    ----------
    presence : sampled posts x terms.
    labels : each sampled post's topic.
    is_event : for each topic, whether it may take splinters.
    granularity : above 1, more is asked of a splinter.
    """
    sizes, centroids = count_members(labels), scale_vectors(graph.add_vectors(labels))
    likeness, containment = centroids @ centroids.T, _measure_containment(presence, labels)
    is_possible = is_event & (sizes >= constants.MIN_EVENT_RATIO * sizes[:, None])
    is_possible &= (likeness >= constants.SPLINTER_LIKENESS) & (containment >= constants.SPLINTER_CONTAINMENT)
    # Near copies of one text are always each other's neighbours, which says nothing.
    is_one_text = graph.measure_cohesion(labels) >= constants.COPY_COHESION
    separation = np.where(is_one_text & (sizes < constants.MIN_JUDGED), 0, graph.measure_separation(labels))
    scores = likeness + containment + constants.TIE_WEIGHT * _share_ties(graph, labels) - separation[:, None]
    scores[~is_possible] = 0
    threshold = constants.SPLINTER_THRESHOLD * max(granularity, 0.5) ** 0.5
    targets = np.where(scores.max(axis=1) >= threshold, scores.argmax(axis=1), -1)
    # A splinter takes no splinters, so that no chain links two stories.
    return np.where((targets >= 0) & (targets[targets] < 0), targets, np.arange(len(sizes)))


def _share_ties(graph: Graph, labels: Labels) -> NDArray[np.floating]:
    """Return topics x topics: of the edges that leave the row's topic, the share that end in the column's."""
    from_topics = add_rows(graph.edges, labels)
    ties = add_rows(from_topics.T.tocsr(), labels).toarray()
    return ties / (from_topics.sum(axis=1) - ties.diagonal()).clip(min=1)[:, None]


def _measure_containment(presence: csr_array, labels: Labels) -> NDArray[np.floating]:
    """Return topics x topics: the share of the other uses of the row's typical terms that the column has."""
    uses, all_uses = add_rows(presence, labels), presence.sum(axis=0)
    coverage = uses.data / spread_rows(uses, count_members(labels))
    weights = coverage**2 / np.sqrt(all_uses[uses.indices]) * ((uses.data > 1) | (coverage == 1))
    weights /= spread_rows(uses, sum_rows(uses, weights).clip(min=1e-9))
    return (replace_values(uses, weights / (all_uses[uses.indices] - uses.data + 1)) @ uses.T).toarray()
