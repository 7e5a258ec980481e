"""Who spoke in each topic, and whether in their own words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hottopic.matrices.rows import find_originals
from hottopic.rank.sharing import Floats, measure_sameness
from hottopic.window import Window

TEMPLATE_SAMENESS = 0.7
TEMPLATE_AUTHORS = 5


@dataclass(frozen=True)
class Voices:
    """Every result has an entry per topic."""

    window: Window
    labels: NDArray[np.int32]

    @cached_property
    def authors(self) -> Floats:
        return self._add_best(self._author_of_post, np.ones(len(self.labels)))

    @cached_property
    def speakers(self) -> Floats:
        """The authors, or in a day of one account the posts."""
        return self._add_best(self._speaker_of_post, np.ones(len(self.labels)))

    @cached_property
    def is_template(self) -> NDArray[np.bool_]:
        """Whether most authors posted nearly the same words as their own. A repost makes no such claim."""
        writers = self._add_best(self._author_of_post, self._is_own.astype(float))
        sameness = measure_sameness(self.window, np.where(self._is_own, self.labels, -1), len(writers))
        return (sameness >= TEMPLATE_SAMENESS) & (writers >= np.maximum(TEMPLATE_AUTHORS, self.authors / 2))

    def count(self, influence: Floats | float = 1.0) -> Floats:
        """Count each speaker once, by their most influential post."""
        return self._add_best(self._speaker_of_post, self._originality * influence)

    @cached_property
    def _author_of_post(self) -> NDArray[np.int64]:
        """A post with no author is its own."""
        named = self.window.posts["author"].combine_chunks().dictionary_encode()
        numbers = named.indices.fill_null(-1).to_numpy().astype(np.int64)
        return np.where(numbers < 0, len(numbers) + np.arange(len(numbers)), numbers)

    @property
    def _speaker_of_post(self) -> NDArray[np.int64]:
        return self._author_of_post if self._author_of_post.any() else np.arange(len(self.labels))

    @cached_property
    def _is_own(self) -> NDArray[np.bool_]:
        return self.window.posts["repost_of"].is_null().to_numpy()

    @cached_property
    def _originality(self) -> Floats:
        """Weights by which n speakers of one wording count as the root of n, and reposts count in full."""
        is_in_template = np.append(self.is_template, False)[self.labels]
        wordings = np.where(
            is_in_template, len(self.labels) + self.labels, find_originals(self.window.terms.counts)
        )
        pairs = np.sort(wordings[self._is_own].astype(np.int64) << 32 | self._speaker_of_post[self._is_own])
        speakers = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32, minlength=wordings.max() + 1)
        return np.where(self._is_own, 1 / np.sqrt(speakers.clip(min=1))[wordings], 1)

    def _add_best(self, people: NDArray[np.int64], values: Floats) -> Floats:
        """Add up, in each topic, the largest value of each person."""
        placed = np.flatnonzero(self.labels >= 0)
        keys = self.labels[placed].astype(np.int64) << 32 | people[placed]
        order = np.argsort(keys)
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        best = np.maximum.reduceat(values[placed[order]], starts)
        return np.bincount(keys[order][starts] >> 32, best).astype(np.float64)
