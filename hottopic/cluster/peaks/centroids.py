"""A cluster's centroid: the terms that its posts share, each weighted by how well it tells clusters apart."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.labels import Labels
from hottopic.cluster.peaks.search import count_columns, keep_largest
from hottopic.matrices.arrays import Floats
from hottopic.matrices.groups import count_members
from hottopic.matrices.rows import replace_values, scale_rows, spread_rows, sum_rows
from hottopic.matrices.threads import run_together

TINY_WEIGHT = 1e-4  # keeps every centroid's norm above 0


@dataclass(frozen=True)
class Background:
    """All the posts that are being clustered, with which each cluster is compared."""

    presence: csr_array  # posts x terms, 1 where a post has a term
    novelty: NDArray[np.float64] | None  # of each term, as in `Window.novelty`

    @property
    def posts(self) -> int:
        return self.presence.shape[0]

    @cached_property
    def posts_with_term(self) -> NDArray[np.intp]:
        return np.bincount(self.presence.indices, minlength=self.presence.shape[1])

    @cached_property
    def rates(self) -> NDArray[np.float64]:
        """For a post that has a term, the share of the other posts that have it too."""
        return (self.posts_with_term - 1).clip(min=0) / max(self.posts - 1, 1)

    @cached_property
    def rarity(self) -> NDArray[np.float64]:
        """Near 1 for all terms but those that most posts have."""
        return 1 - self.rates**3

    @cached_property
    def vectors(self) -> csr_array:
        """What is compared with the centroids. It has no IDF, since they carry the weights."""
        return self.discount_unshared(self.presence)

    def discount_unshared(self, vectors: csr_array) -> csr_array:
        """Weight down the terms of only one post, or a typo would lower its similarity to everything."""
        weights = np.where(self.posts_with_term > 1, 1, constants.UNSHARED_WEIGHT).astype(np.float32)
        return scale_rows(replace_values(vectors, vectors.data * weights[vectors.indices]))


class Centroids(NamedTuple):
    vectors: csr_array  # clusters x terms, rows of length 1
    targets: csr_array  # the same, scaled by each cluster's attraction and pruned for a fast search


def make_centroids(labels: Labels, background: Background) -> Centroids:
    counts, sizes = count_columns(background.presence, labels), count_members(labels).astype(np.float32)
    posts_inside = spread_rows(counts, sizes)
    weights, coverage = run_together(
        lambda: _weigh_terms(counts, posts_inside, background).astype(np.float32)[counts.indices],
        lambda: _measure_coverage(counts, posts_inside, background) ** constants.COVERAGE_POWER,
        values=counts.nnz,
    )
    centroids = keep_largest(replace_values(counts, coverage * weights), constants.CENTROID_TERMS)

    attraction = _measure_attraction(centroids, sizes / (background.posts + constants.PRIOR_POSTS))
    targets = replace_values(centroids, centroids.data * spread_rows(centroids, attraction))
    pruned = keep_largest(targets.T.tocsr(), constants.CLUSTERS_PER_TERM).T.tocsr()
    return Centroids(scale_rows(centroids), pruned)


def _measure_coverage(counts: csr_array, posts_inside: NDArray[np.float32], background: Background) -> Floats:
    """Return, for each stored count, the share of its cluster that has the term, weighted by contrast."""
    coverage = (counts.data - constants.COUNT_DISCOUNT) / (posts_inside - constants.COUNT_DISCOUNT)
    # Words that the other posts have too, such as a search word and its usual hashtags, must not hold a
    # cluster together, or it would grow until it had taken in every post that has little else to say.
    uses_outside = background.posts_with_term.astype(np.float32)[counts.indices] - counts.data
    rate_outside = uses_outside / (background.posts - posts_inside + constants.PRIOR_POSTS)
    if background.novelty is not None:  # new words are an event that fills the day, not the search words
        rate_outside *= 1 - background.novelty[counts.indices]
    coverage *= (1 - rate_outside) ** constants.CONTRAST_POWER
    return coverage


def _measure_attraction(centroids: csr_array, shares: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return what takes the place of 1 / norm in a cosine with each centroid.

    It rises with the cluster's share of the posts, like a prior probability. It is smoothed, so a cluster
    that takes in unrelated posts, and whose centroid therefore shrinks, stops attracting more.
    """
    prior = (1 + shares / constants.NOTABLE_SHARE) ** constants.SHARE_POWER
    return prior / np.sqrt(sum_rows(centroids, centroids.data**2) + constants.NORM_SMOOTHING)


def _weigh_terms(
    counts: csr_array, posts_inside: NDArray[np.float32], background: Background
) -> NDArray[np.float64]:
    """Weigh each term by agreement: if a post has it, do the others of its cluster, more than by chance?

    Agreement is high for a story's name however many posts have it, which is where IDF fails. It is near 0
    both for "today" and for a search word that is in nearly every post. `counts` is clusters x terms, and
    `posts_inside` the size of the cluster for each of its stored values.
    """
    posts_with_term, rates = background.posts_with_term, background.rates
    others_with_term = (counts.data - 1) / np.maximum(posts_inside - 1, 1)
    observed = np.bincount(counts.indices, counts.data * others_with_term, len(rates))
    expected = (np.ones(counts.shape[0], np.float32) @ counts) * rates
    agreement = (observed - expected).clip(min=0) / (posts_with_term + constants.AGREEMENT_PRIOR_POSTS)
    least = max(1 / (1 + (background.posts / constants.FEW_POSTS) ** 4), TINY_WEIGHT)
    weights = np.maximum(np.cbrt(agreement) * background.rarity, least)
    if background.novelty is None:
        return weights
    return weights * (constants.USUAL_WEIGHT + (1 - constants.USUAL_WEIGHT) * background.novelty)
