"""Voices: how much was said about each topic in people's own words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.arrays import Floats
from hottopic.matrices.groups import (
    add_by,
    count_distinct,
    count_members,
    find_firsts,
    number_within,
    pair_keys,
)
from hottopic.matrices.rows import add_rows, find_originals, sum_rows
from hottopic.rank import constants
from hottopic.window import Window


@dataclass(frozen=True)
class Voices:
    """Counts for each topic, in which copies of a wording and further posts by an author add less and less.

    A speaker is an author, or a post where `Authors.voice_of_post` has no author to count. A wording is a
    set of terms without mentions, so a repost and a copy sent to another account have their original's.
    """

    window: Window
    labels: NDArray[np.int32]  # numbered from 0 with no gaps
    influence: Floats  # of each post

    @cached_property
    def term_uses(self) -> csr_array:
        """Topics x terms: how many of the topic's posts have the term."""
        return add_rows(self.window.presence, self.labels)

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        return count_members(self.labels)

    @cached_property
    def speakers(self) -> NDArray[np.intp]:
        return count_distinct(self.labels, self._speaker_of_post, len(self.sizes))

    @cached_property
    def own_speakers(self) -> NDArray[np.intp]:
        """The speakers who did more than repost."""
        return count_distinct(self._own_labels, self._speaker_of_post, len(self.sizes))

    @cached_property
    def repost_shares(self) -> Floats:
        """The share of each topic's voices that come from reposts."""
        return self._add_up(self._weights * (self._own_labels[self.statements] < 0)) / (self.plain + 1e-9)

    @cached_property
    def is_template(self) -> NDArray[np.bool_]:
        """Whether most speakers posted nearly the same words as their own, rather than as reposts."""
        least = np.maximum(constants.TEMPLATE_AUTHORS, self.speakers / 2)
        is_template = self.own_speakers >= least
        if is_template.any():
            is_template &= self._measure_sameness() >= constants.TEMPLATE_SAMENESS
        return is_template

    @cached_property
    def wording_of_post(self) -> NDArray[np.intp]:
        return find_originals(self.window.terms.counts, ~self.window.is_mention)

    @cached_property
    def statements(self) -> NDArray[np.intp]:
        """The rows of the posts in topics, with only the most influential of a speaker's identical ones."""
        rows = np.flatnonzero(self.labels >= 0)
        rows = rows[np.argsort(-self.influence[rows].astype(np.float32), kind="stable")]
        return rows[find_firsts(pair_keys(self.wording_of_post[rows], self._speaker_of_post[rows]))]

    @cached_property
    def plain(self) -> Floats:
        """The voices without influence."""
        return self._add_up(self._weights)

    @cached_property
    def weighted(self) -> Floats:
        """The voices, each times the influence of its post."""
        return self._add_up(self._weights * self.influence[self.statements])

    @property
    def _speaker_of_post(self) -> NDArray[np.int64]:
        return self.window.authors.voice_of_post

    @cached_property
    def _own_labels(self) -> NDArray[np.int32]:
        """The labels, with -1 for every repost."""
        return np.where(self.window.posts["repost_of"].is_null().to_numpy(), self.labels, -1)

    @cached_property
    def _weights(self) -> Floats:
        """What each statement adds to its topic's voices."""
        rows = self.statements
        topics, wordings = self.labels[rows], self.wording_of_post[rows]
        weights = np.bincount(wordings)[wordings] ** (constants.COPY_POWER - 1.0)

        # A speaker's best statement in a topic counts in full, the second by a half, and so on.
        keys = pair_keys(topics, self._speaker_of_post[rows])
        order = np.lexsort((-(weights * self.influence[rows]).astype(np.float32), keys))
        runs = np.cumsum(np.diff(keys[order], prepend=keys[order[0]]) > 0, dtype=np.intp)
        weights[order] /= (1.0 + number_within(runs)) ** constants.REPEAT_POWER

        # The posts of a template differ a little, but count as one wording.
        totals = np.maximum(self._add_up(weights), 1e-9)
        as_one_wording = np.minimum(self.speakers**constants.COPY_POWER / totals, 1)
        return weights * np.where(self.is_template, as_one_wording, 1)[topics]

    def _measure_sameness(self) -> Floats:
        """Return the share of a post's terms that another post of its topic has too. Reposts are left out."""
        has_reposts = not np.array_equal(self._own_labels, self.labels)
        counts = add_rows(self.window.presence, self._own_labels) if has_reposts else self.term_uses
        counts.resize(len(self.sizes), counts.shape[1])
        others = np.bincount(self._own_labels + 1, minlength=len(self.sizes) + 1)[1:] - 1
        # A template is often sent to one account after another, so mentions are left out.
        uses = counts.data * ~self.window.is_mention[counts.indices]
        return sum_rows(counts, uses * (uses - 1)) / np.maximum(sum_rows(counts, uses) * others, 1)

    def _add_up(self, per_statement: Floats) -> Floats:
        return add_by(self.labels[self.statements], per_statement, len(self.sizes))
