"""Folding topics that are plainly sides of one story into one. Any doubt leaves them apart."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.labels import Labels, count_members
from hottopic.cluster.peaks.merging import join_pairs
from hottopic.matrices.rows import add_rows
from hottopic.window import Window

Floats = NDArray[np.floating]

# A name is a term that is usually capitalised, a hashtag, or a mention (which has no spelling).
NAME = r"^(?:\p{Lu}|#|$)"
CASELESS_WORD = r"^\p{Lo}"  # as in Chinese or Arabic, where any word may be a name


def fold_topics(window: Window, labels: Labels, granularity: float) -> Labels:
    """Return the labels with each story's topics joined. `labels` must be numbered by size."""
    sizes = count_members(labels)
    compared = min(constants.LARGE_TOPICS, int((sizes >= constants.MIN_SIDE_POSTS).sum()))
    if compared < 2:
        return labels
    usage = _count_usage(window, np.where(labels < compared, labels, -1))
    if not usage.uses.size:
        return labels
    # Topics x topics, in which 1 is just enough to fold the row's topic into the column's larger one.
    scores = np.tril(np.maximum(usage.score_shared_names(), usage.score_containment()), -1)
    partners, best = np.arange(len(sizes)), np.zeros(len(sizes))
    partners[:compared], best[:compared] = scores.argmax(axis=1), scores.max(axis=1)
    return join_pairs(labels, partners, best, threshold=granularity)


@dataclass(frozen=True)
class _Usage:
    """How the largest topics use the terms that several of their posts have."""

    uses: Floats  # topics x terms
    shares: Floats  # of the window's posts, per topic
    coverage: Floats  # topics x terms: the share of the topic's posts that have the term
    all_uses: Floats  # this and the following are per term
    novelty: Floats
    is_name: NDArray[np.bool_]
    is_caseless: NDArray[np.bool_]

    def score_shared_names(self) -> Floats:
        """Score pairs of topics by the new names that both use and hardly any other post does."""
        names = np.flatnonzero(self.is_name & (np.count_nonzero(self.uses, axis=0) >= 2))
        held, coverage = self.uses[:, names] / self.all_uses[names], self.coverage[:, names]
        scores = np.zeros((len(held), len(held)))
        for topic in range(1, len(held)):
            # Exclusivity is the share of a name's uses that the two hold, beyond their share of all posts.
            by_chance = (self.shares + self.shares[topic])[:, None].clip(max=1 - 1e-6)
            exclusivity = ((held + held[topic] - by_chance) / (1 - by_chance)).clip(0, 1)
            evidence = np.minimum(coverage, coverage[topic]) * self.novelty[names] ** 2
            evidence *= exclusivity**constants.EXCLUSIVITY_POWER
            # The two strongest are left out, because unrelated stories often share one name, like "New York".
            scores[topic] = np.sort(evidence, axis=1)[:, :-2].sum(axis=1)
        return scores / constants.FOLD_THRESHOLD

    def score_containment(self) -> Floats:
        """Score pairs in which one topic is simply all talk of one new name, which the other has too."""
        topics = np.arange(len(self.uses))
        first = self.coverage.argmax(axis=1)
        ordered = np.sort(np.pad(self.coverage, ((0, 0), (1, 0))), axis=1)
        is_one_name = (self.is_name | self.is_caseless)[first] & (ordered[:, -2] < constants.CONTAINED_SHARE)
        # The topic must hold most uses of the name, and most of those must be new.
        is_one_name &= self.uses[topics, first] / self.all_uses[first] * self.novelty[first] > 1 / 2
        least = np.minimum(self.coverage[:, first], ordered[:, -1])
        return least * is_one_name / constants.CONTAINED_SHARE


def _count_usage(window: Window, labels: Labels) -> _Usage:
    counts, sizes = add_rows(window.presence, labels), count_members(labels)
    counts.data[counts.data < 2] = 0  # one post may mention anything
    terms = np.unique(counts.indices[counts.data > 0])
    uses, spellings = counts[:, terms].toarray(), window.terms.spellings.take(terms)
    return _Usage(
        uses=uses,
        shares=sizes / len(labels),
        coverage=uses / sizes[:, None],
        all_uses=window.term_counts.posts_with_term[terms].astype(np.float32),
        novelty=np.full(len(terms), constants.UNKNOWN_NOVELTY)
        if window.novelty is None
        else window.novelty[terms],
        is_name=pc.match_substring_regex(spellings, NAME).to_numpy(False),
        is_caseless=pc.match_substring_regex(spellings, CASELESS_WORD).to_numpy(False),
    )
