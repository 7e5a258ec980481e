"""The steps by which meaning improves the topics that words have found, in order."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from hottopic.cluster.method import Clustering
from hottopic.cluster.peaks import constants as detector
from hottopic.cluster.peaks import fold_and_divide
from hottopic.cluster.peaks.detection import find_topics
from hottopic.cluster.peaks.folding import fold_topics
from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.cluster.peaks.sides import find_sides
from hottopic.meaning import constants
from hottopic.meaning.communities import find_communities
from hottopic.meaning.events import judge_topics
from hottopic.meaning.graph import Graph, Vectors
from hottopic.meaning.linking import link_topics, move_parts
from hottopic.meaning.sampling import Sample, draw_sample
from hottopic.meaning.sides import add_unlike_parts, recall_topics
from hottopic.meaning.spreading import spread_labels
from hottopic.meaning.themes import find_themes, join_events
from hottopic.window import Window


def cluster_with_meaning(
    window: Window, features: csr_array, granularity: float, embed: Callable[[pa.Table], Vectors]
) -> Clustering:
    """Cluster as the default detector does, with meaning as more evidence before topics are folded.

    Parameters
    ----------
    window : Window
        The posts, their terms and their history.
    features : sparse array of shape (posts, terms)
        The detector's term weights.
    granularity : float
        Below 1 for broader topics and themes, above 1 for finer.
    embed : callable
        Returns a vector for each of the posts that it is given.
    """
    by_words = find_topics(features, window.hours, window.novelty, granularity)
    sample = draw_sample(window)
    if len(sample.rows) < constants.MIN_SAMPLE:
        return fold_and_divide(window, by_words, granularity)
    graph = Graph(embed(window.posts.take(sample.rows)), window.presence[sample.rows][:, window.is_word])
    communities = find_communities(graph.list_edges(), constants.RESOLUTION * granularity, constants.RUNS)
    regrouped = _regroup(window, features, by_words, sample, graph, communities, granularity)

    topics = number_by_size(regrouped, detector.MIN_POSTS)
    labels = fold_topics(window, topics, granularity)
    parts = np.where(regrouped > by_words.max(), recall_topics(topics, by_words), topics)
    sides = find_sides(window, labels, parts)
    return Clustering(labels, sides=add_unlike_parts(labels, sides, sample, graph, communities))


def _regroup(
    window: Window,
    features: csr_array,
    by_words: Labels,
    sample: Sample,
    graph: Graph,
    communities: Labels,
    granularity: float,
) -> Labels:
    """Return each post's new topic. The old ones keep their numbers, and themes get higher numbers."""
    sampled = by_words[sample.rows]
    verdict = judge_topics(window, features, by_words, sample, graph)
    is_free, is_stray = verdict.is_loose[sampled], verdict.is_dissolved[sampled]
    events = move_parts(graph, join_events(graph, np.where(is_free, -1, sampled), is_stray), communities)
    themes = find_themes(graph, communities, events)
    is_tight = np.append(graph.measure_cohesion(themes) >= constants.SHARP_COHESION, False)[themes]
    themes = np.where(themes >= 0, by_words.max() + 1 + themes, -1)
    placed = np.select([events >= 0, themes >= 0, ~is_stray], [events, themes, sampled], -1)
    labels = spread_labels(window, sample, by_words, placed, verdict.is_loose)

    # A tight theme is an event that words have missed. A broad one would bury an event that it resembles.
    for linked in (np.where(is_tight, themes, events), np.where(is_tight, -1, themes)):
        hosts = link_topics(graph, linked, granularity)
        labels = np.concatenate([hosts, np.arange(len(hosts), labels.max() + 1), [-1]])[labels]
    return labels
