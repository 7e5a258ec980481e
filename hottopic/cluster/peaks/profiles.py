"""What a group of posts is about: the terms that its posts share, each weighed against chance."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks.labels import Labels, count_members
from hottopic.cluster.peaks.search import keep_largest
from hottopic.matrices.rows import add_rows, replace_values, scale_rows, spread_rows, sum_rows

PROFILE_TERMS = 40
GROUPS_PER_TERM = 30  # bounds the cost of a search, however many groups there are
OWN_USE = 0.75  # taken off each count: that one post has a term says little about the others
COVERAGE_POWER = 2 / 3

UNSEEN_POSTS = 2  # counted as having each term and agreeing with no other, so that a rare term proves little
FEW_POSTS = 20  # a day of fewer may well be one story, so chance is not held against its terms
USUAL_WEIGHT = 0.4  # of a term that is no more frequent than on earlier days

NOTABLE_SHARE = 0.005
SHARE_POWER = 0.2
SMALL_DAY = 500  # posts; a large share of fewer says little
VAGUE = 0.3  # the squared length of a profile whose posts hardly share one term


@dataclass(frozen=True)
class Background:
    """The whole day, against which a group is judged."""

    presence: csr_array  # posts x terms, 1 where a post has a term
    novelty: NDArray[np.float64] | None

    @property
    def posts(self) -> int:
        return self.presence.shape[0]

    @cached_property
    def posts_with_term(self) -> NDArray[np.intp]:
        return np.bincount(self.presence.indices, minlength=self.presence.shape[1])

    @cached_property
    def vectors(self) -> csr_array:
        return scale_rows(self.presence)


class Profiles(NamedTuple):
    vectors: csr_array  # groups x terms, rows of length 1
    targets: csr_array  # the same times each group's pull, cut down to be searched


def make_profiles(labels: Labels, background: Background) -> Profiles:
    counts, sizes = add_rows(background.presence, labels), count_members(labels).astype(np.float32)
    coverage = (counts.data - OWN_USE) / spread_rows(counts, sizes - OWN_USE)
    weights = _weigh_terms(counts, sizes, background).astype(np.float32)
    profiles = keep_largest(
        replace_values(counts, coverage**COVERAGE_POWER * weights[counts.indices]), PROFILE_TERMS
    )

    # The more of the day a story fills, the more sides it has, and the likelier a post is to be about it.
    prominence = (1 + sizes / (background.posts + SMALL_DAY) / NOTABLE_SHARE) ** SHARE_POWER
    # A group that takes in unrelated posts grows vague, and so loses the pull to take in more.
    pull = prominence / np.sqrt(sum_rows(profiles, profiles.data**2) + VAGUE)
    targets = replace_values(profiles, profiles.data * spread_rows(profiles, pull))
    return Profiles(scale_rows(profiles), keep_largest(targets.T.tocsr(), GROUPS_PER_TERM).T.tocsr())


def _weigh_terms(
    counts: csr_array, sizes: NDArray[np.float32], background: Background
) -> NDArray[np.float64]:
    """Weigh a term by agreement: if a post has it, do the others of its group, more than by chance?

    That is high for a story's name however many posts have it, which is where IDF fails, and near 0 both for
    "today" and for a search word that is in nearly every post. `counts` is groups x terms.
    """
    posts_with_term = background.posts_with_term
    rates = (posts_with_term - 1).clip(min=0) / max(background.posts - 1, 1)
    others_with_term = (counts.data - 1) / spread_rows(counts, np.maximum(sizes - 1, 1))
    excess = np.bincount(counts.indices, counts.data * (others_with_term - rates[counts.indices]), len(rates))
    agreement = excess.clip(min=0) / (posts_with_term + UNSEEN_POSTS)
    least = max(1 / (1 + (background.posts / FEW_POSTS) ** 4), 1e-4)
    weights = np.maximum(np.cbrt(agreement) * (1 - rates**3), least)
    if background.novelty is None:
        return weights
    return weights * (USUAL_WEIGHT + (1 - USUAL_WEIGHT) * background.novelty)
