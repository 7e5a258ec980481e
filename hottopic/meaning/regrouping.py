"""The steps by which meaning improves the topics that words have found, in order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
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
from hottopic.meaning.events import Verdict, find_cores, judge_topics
from hottopic.meaning.graph import Graph, Vectors
from hottopic.meaning.linking import link_topics, move_parts
from hottopic.meaning.names import Names
from hottopic.meaning.sampling import Sample, draw_sample
from hottopic.meaning.sides import add_unlike_parts, recall_topics
from hottopic.meaning.splinters import place_splinters
from hottopic.meaning.spreading import spread_labels
from hottopic.meaning.theme_graph import list_theme_edges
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
    steps = _Steps(window, sample, embed(window.posts.take(sample.rows)), granularity)
    verdict = judge_topics(window, features, by_words, sample, steps.graph)
    events, themes = steps.find_events_and_themes(by_words, verdict)
    placed = np.select([events >= 0, themes >= 0], [events, themes], by_words[sample.rows])
    parts = spread_labels(window, sample, by_words, placed, verdict.is_loose)
    joined = steps.settle_splinters(steps.link(parts, events, themes), events, verdict)

    topics = number_by_size(joined, detector.MIN_POSTS)
    labels = fold_topics(window, topics, granularity)
    sides = find_sides(window, labels, recall_topics(parts, topics, by_words))
    return Clustering(labels, sides=add_unlike_parts(labels, sides, sample, steps.graph))


@dataclass(frozen=True)
class _Steps:
    """The steps that work on the sample. In all labels, word topics keep their numbers and themes follow."""

    window: Window
    sample: Sample
    vectors: Vectors
    granularity: float

    @cached_property
    def presence(self) -> csr_array:
        return self.window.presence[self.sample.rows]

    @cached_property
    def shared_words(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.window.is_word & (self.presence.sum(axis=0) > 1))

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.vectors, self.presence[:, self.shared_words])

    @cached_property
    def names(self) -> Names:
        return Names(self.window, self.sample.rows)

    def find_events_and_themes(self, by_words: Labels, verdict: Verdict) -> tuple[Labels, Labels]:
        """Return each sampled post's event, or -1, and the theme of each that is in none, or -1."""
        sampled = by_words[self.sample.rows]
        is_loose = verdict.is_loose[sampled]
        events = np.where(is_loose, find_cores(self.graph, np.where(is_loose, sampled, -1)), sampled)
        events = join_events(self.graph, events, verdict.is_scattered[sampled] & (events < 0))
        events = move_parts(self.graph, self.names, events)
        themes = find_themes(self.graph, self._find_communities(), events)
        return events, np.where(themes >= 0, by_words.max() + 1 + themes, -1)

    def link(self, labels: Labels, events: Labels, themes: Labels) -> Labels:
        """Join the events that tell one story, and the themes that are one."""
        # A tight theme is an event that words have missed. A broad one must not absorb a similar event.
        is_tight = np.append(self.graph.measure_cohesion(themes) >= constants.SHARP_COHESION, False)[themes]
        for linked in (np.where(is_tight, themes, events), np.where(is_tight, -1, themes)):
            labels = _renumber(labels, link_topics(self.graph, self.names, linked, self.granularity))
        return labels

    def settle_splinters(self, labels: Labels, events: Labels, verdict: Verdict) -> Labels:
        """Fold each splinter into its event, and dissolve what is left of the scattered topics."""
        sampled = labels[self.sample.rows]
        if sampled.max() < 0:
            return labels
        topics = np.arange(min(sampled.max(), len(verdict.is_seen) - 2) + 1)  # without the themes
        is_event = np.isin(np.arange(sampled.max() + 1), sampled[events >= 0])
        targets = place_splinters(self.graph, self.presence, sampled, is_event, self.granularity)[topics]
        targets = np.where(verdict.is_seen[topics], targets, topics)
        is_dissolved = verdict.is_scattered[topics] & ~is_event[topics] & (targets == topics)
        return _renumber(labels, np.where(is_dissolved, -1, targets))

    def _find_communities(self) -> Labels:
        voices = self.window.authors.voice_of_post
        # An account that posts all day has many subjects.
        voices = np.where(np.bincount(voices)[voices] <= constants.MAX_OWN_POSTS, voices, -1)
        spellings = self.window.terms.spellings.take(self.shared_words)
        edges = list_theme_edges(self.graph, spellings, voices[self.sample.rows])
        return find_communities(edges, constants.RESOLUTION * self.granularity, constants.RUNS)


def _renumber(labels: Labels, numbers: NDArray[np.intp]) -> Labels:
    """Give the first topics these new numbers. The others keep theirs."""
    return np.concatenate([numbers, np.arange(len(numbers), labels.max() + 1), [-1]])[labels]
