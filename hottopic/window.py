"""A window of preprocessed posts, usually a day, with the term counts of the days before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.authors import Authors
from hottopic.matrices.rows import mark_presence
from hottopic.matrices.threads import map_in_threads
from hottopic.preprocess.terms import TermCounts, Terms

RECENT_DAYS = 2
ENOUGH_HISTORY = 200  # posts, or half as many as the window has if that is fewer


@dataclass(frozen=True)
class Window:
    posts: pa.Table  # in the order of `sort_posts`
    terms: Terms  # a row per post
    history: Sequence[TermCounts]  # of the days with posts among the `HISTORY_DAYS` before, oldest first

    @cached_property
    def authors(self) -> Authors:
        return Authors(self.posts["author"])

    @cached_property
    def term_counts(self) -> TermCounts:
        return self.terms.count_posts()

    @cached_property
    def presence(self) -> csr_array:
        """Posts x terms: 1 where a post has a term."""
        return mark_presence(self.terms.counts)

    @cached_property
    def is_mention(self) -> NDArray[np.bool_]:
        """Whether each term is an @handle."""
        return pc.starts_with(self.terms.vocabulary, "@").to_numpy(False)

    @cached_property
    def is_word(self) -> NDArray[np.bool_]:
        """Whether each term is a word, rather than a hashtag or a term that is never shown."""
        return pc.match_substring_regex(self.terms.spellings, "^[^#]").to_numpy(False)

    @cached_property
    def hours(self) -> NDArray[np.float64]:
        """When each post was made, in hours from the first."""
        microseconds = self.posts["created_at"].cast(pa.int64()).to_numpy()
        return (microseconds - microseconds[:1]) / 3.6e9

    @cached_property
    def rates(self) -> NDArray[np.float64]:
        """The share of the window's posts that have each term."""
        return self.term_counts.posts_with_term / max(len(self.posts), 1)

    @cached_property
    def usual_rates(self) -> NDArray[np.float64] | None:
        """The share of earlier posts that had each term, or None if there were too few to tell.

        The last RECENT_DAYS may lower a rate but not raise it, so a story on its third day is not yet usual.
        """
        enough = max(min(ENOUGH_HISTORY, len(self.posts) / 2), 1)
        posts, posts_with_term = 0, np.zeros(len(self.terms.vocabulary))
        estimates = []
        vocabulary = self.terms.vocabulary
        uses = map_in_threads(
            lambda earlier: earlier.look_up(vocabulary), self.history, values=len(vocabulary)
        )
        for days_left, earlier, used in zip(reversed(range(len(uses))), self.history, uses, strict=True):
            posts_with_term += used
            posts += earlier.posts
            if days_left in (RECENT_DAYS, 0) and posts >= enough:
                estimates.append(posts_with_term / posts)
        return np.min(estimates, axis=0) if estimates else None

    @cached_property
    def novelty(self) -> NDArray[np.float64] | None:
        """The part of each term's rate that is above its usual rate: 0 to 1, or None without history."""
        if self.usual_rates is None:
            return None
        return np.maximum(self.rates - self.usual_rates, 0) / np.maximum(self.rates, 1e-12)
