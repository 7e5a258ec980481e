"""Measuring each topic's surge: how much was said of it in the last hour, and how unusual that is."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.alerts import constants
from hottopic.matrices.arrays import Floats
from hottopic.preprocess.terms import TermCounts
from hottopic.rank.voices import Voices
from hottopic.window import Window


class SurgeTerms(NamedTuple):
    """The terms that a topic's posts of the last hour share, the heaviest first."""

    terms: NDArray[np.intp]
    shares: Floats  # of those posts, that have each
    weights: Floats
    rates: Floats  # the share of the hour's posts, by `volumes`, that have each


@dataclass(frozen=True)
class Surges:
    """The topics of the window that ends `now`. An array by topic is in order of rank."""

    window: Window
    topic_of_post: NDArray[np.int32]  # from 0, or -1
    now: datetime

    @cached_property
    def age(self) -> Floats:
        """How long ago each post was made, in units of SURGE."""
        seconds = self.now.timestamp() - self.window.posts["created_at"].cast(pa.int64()).to_numpy() / 1e6
        return seconds / constants.SURGE.total_seconds()

    @cached_property
    def is_latest(self) -> NDArray[np.bool_]:
        return self.age < 1

    @cached_property
    def latest_counts(self) -> tuple[Floats, Floats]:
        """Each topic's speakers in the last hour, and its voices, in which copies add less and less."""
        return self._count_voices(0)

    @cached_property
    def earlier_voices(self) -> Floats:
        """Each topic's voices in the busiest of the window's earlier hours."""
        hours = range(1, constants.WINDOW // constants.SURGE)
        return np.max([self._count_voices(hour)[1] for hour in hours], axis=0)

    @cached_property
    def volumes(self) -> NDArray[np.intp]:
        """For each topic, the last hour's posts that it is measured against.

        They leave out the hour's largest topic if that is another, or one big story would hide the rest.
        """
        sizes = self._latest_sizes
        return self.is_latest.sum() - sizes.max(initial=0) * (np.arange(len(sizes)) != self._largest)

    def _count_voices(self, hours_ago: int) -> tuple[Floats, Floats]:
        speakers, voices = np.zeros((2, self.topic_of_post.max(initial=-1) + 1))
        rows = (self.topic_of_post >= 0) & (np.floor(self.age) == hours_ago)
        if rows.any():
            labels = np.full(len(rows), -1, np.int32)
            topics, labels[rows] = np.unique(self.topic_of_post[rows], return_inverse=True)
            counted = Voices(self.window, labels, np.ones(len(rows)))
            speakers[topics], voices[topics] = counted.speakers, counted.plain
        return speakers, voices

    def find_latest_posts(self, topic: int) -> NDArray[np.intp]:
        return np.flatnonzero(self.is_latest & (self.topic_of_post == topic))

    def weigh_terms(self, topic: int) -> SurgeTerms:
        """Weigh each term by the pairs of the topic's latest posts that share it.

        That is multiplied by the part of the term's uses that are in the topic, so the word that a stream was
        searched for weighs little.
        """
        posts = self.window.presence[self.find_latest_posts(topic)]
        terms, counts = np.unique(posts.indices, return_counts=True)
        weights = counts * (counts - 1) * counts / self._count_uses(topic)[terms]
        order = np.argsort(-weights, kind="stable")[: min(constants.SURGE_TERMS, np.count_nonzero(weights))]
        rates = self._count_uses(topic)[terms[order]] / self.volumes[topic]
        return SurgeTerms(terms[order], counts[order] / posts.shape[0], weights[order], rates)

    def measure_lift(self, words: SurgeTerms, earlier: Sequence[TermCounts], smoothing: float = 1) -> float:
        """Return the weighted geometric mean of the terms' lifts, or 1 if there are no terms."""
        if not len(words.terms):
            return 1.0
        lifts = self._measure_lifts(words, earlier, smoothing)
        return float(np.exp(np.average(np.log(lifts), weights=words.weights)))

    def list_common_terms(self, words: SurgeTerms, earlier: Sequence[TermCounts]) -> set[str]:
        """Return the terms that many of the posts have, if they are also above their usual rate."""
        is_common = words.shares >= constants.SIDE_SHARE
        is_common &= self._measure_lifts(words, earlier) >= constants.MIN_RISE
        return set(self.window.terms.vocabulary.take(words.terms[is_common]).to_pylist())

    def find_surging_posts(self, topic: int) -> NDArray[np.intp]:
        """Return the topic's posts from when it took off, leaving out the stray ones before."""
        rows = np.flatnonzero(self.topic_of_post == topic)
        # The start is the one that puts the topic furthest ahead of half its present rate.
        posts_since = np.arange(len(rows), 0, -1)
        return rows[np.argmax(posts_since - self.age[rows] * self.is_latest[rows].sum() / 2) :]

    def _measure_lifts(
        self, words: SurgeTerms, earlier: Sequence[TermCounts], smoothing: float = 1
    ) -> Floats:
        """Return each term's share of the last hour's posts over its share of the earlier ones.

        Shares are compared rather than counts, so a rise in the whole stream's volume lifts nothing.
        """
        wanted = self.window.terms.vocabulary.take(words.terms)
        unseen = np.full(len(wanted), smoothing, float)  # so that a new word has a finite lift
        seen = sum((counts.look_up(wanted) for counts in earlier), unseen)
        usual = seen / max(sum(counts.posts for counts in earlier), 1)
        return words.rates / usual

    def _count_uses(self, topic: int) -> NDArray[np.intp]:
        """Return how many of the posts in the topic's volume have each term."""
        in_hour, in_largest = self._uses
        return in_hour if topic == self._largest else in_hour - in_largest

    @cached_property
    def _uses(self) -> list[NDArray[np.intp]]:
        groups = np.flatnonzero(self.is_latest), self.find_latest_posts(self._largest)
        terms = len(self.window.terms.vocabulary)
        return [np.bincount(self.window.presence[rows].indices, minlength=terms) for rows in groups]

    @cached_property
    def _latest_sizes(self) -> NDArray[np.intp]:
        return np.bincount(self.topic_of_post + 1, self.is_latest)[1:].astype(np.intp)

    @property
    def _largest(self) -> int:
        return int(self._latest_sizes.argmax()) if len(self._latest_sizes) else -1
