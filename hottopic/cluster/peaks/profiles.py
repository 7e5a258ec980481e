"""What a group of posts is about: the terms that its posts share, each weighed against chance."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks.search import keep_largest
from hottopic.vectorize.rows import replace_values, scale_rows, spread_rows

PROFILE_TERMS = 40
GROUPS_PER_TERM = 30  # bounds the cost of a search, however many groups there are
OWN_USE = 0.75  # taken off each count: that one post has a term says little about the others
COUNT_POWER = 0.8
AGREEMENT_POWER = 1 / 3
DOUBT = 2  # unseen posts that have a term and agree with no other
FEW_POSTS = 8  # in a day of about this many, chance cannot be told from a story
USUAL_WEIGHT = 0.5  # of a term that is no more frequent than on earlier days
NOTABLE_SHARE = 0.005
SHARE_POWER = 0.2
SMALL_DAY = 100  # posts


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


@dataclass(frozen=True)
class Profiles:
    vectors: csr_array  # groups x terms, rows of length 1
    targets: csr_array  # the same times each group's prominence, cut down to be searched


def make_profiles(counts: csr_array, sizes: NDArray[np.number], background: Background) -> Profiles:
    """`counts` is groups x terms: how many of a group's posts have a term."""
    weights = measure_agreement(counts, sizes, background) ** AGREEMENT_POWER
    if background.novelty is not None:
        weights *= USUAL_WEIGHT + (1 - USUAL_WEIGHT) * background.novelty
    values = (counts.data - OWN_USE) ** COUNT_POWER * weights.astype(np.float32)[counts.indices]
    vectors = scale_rows(keep_largest(replace_values(counts, values), PROFILE_TERMS))

    # The more of the day a story fills, the more sides it has, and the likelier a post is to be about it.
    prominence = (1 + sizes / (background.posts + SMALL_DAY) / NOTABLE_SHARE) ** SHARE_POWER
    targets = replace_values(vectors, vectors.data * spread_rows(vectors, prominence))
    return Profiles(vectors, keep_largest(targets.T.tocsr(), GROUPS_PER_TERM).T.tocsr())


def measure_agreement(
    counts: csr_array, sizes: NDArray[np.number], background: Background
) -> NDArray[np.float64]:
    """Return Cohen's kappa for each term: if a post has it, do others of its group, more than by chance?

    It is near 1 for a story's name however many posts have it, which is where IDF fails, and near 0 both
    for "today" and for a search word that is in every post.
    """
    posts_with_term = background.posts_with_term
    pairs = counts.data * (counts.data - 1) / spread_rows(counts, np.maximum(sizes - 1, 1))
    agreeing = np.bincount(counts.indices, pairs, minlength=len(posts_with_term))
    by_chance = posts_with_term * (posts_with_term - 1.0) / max(background.posts - 1, 1)
    kappa = np.maximum(agreeing - by_chance, 0) / (posts_with_term - by_chance + DOUBT)
    return kappa + FEW_POSTS / (background.posts + FEW_POSTS)
