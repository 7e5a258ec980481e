"""Folding topics that are plainly sides of one story into one. Any doubt leaves them apart."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.labels import Labels
from hottopic.cluster.peaks.merging import join_pairs
from hottopic.matrices.arrays import Floats, Places
from hottopic.matrices.groups import count_members
from hottopic.matrices.rows import add_rows, take_repeated
from hottopic.matrices.string_columns import to_mask
from hottopic.window import Window


def fold_topics(window: Window, labels: Labels, granularity: float) -> Labels:
    """Return the labels with each story's topics joined. `labels` must be numbered by size."""
    sizes = count_members(labels)
    compared = min(constants.LARGE_TOPICS, int((sizes >= constants.MIN_SIDE_POSTS).sum()))
    if not compared:
        return labels
    usage = _count_usage(window, np.where(labels < compared, labels, -1))
    if not usage.uses.size:
        return labels
    # All topics x the largest, in which 1 is just enough to fold the row's topic into the column's.
    scores = _score_containment(window, labels, *usage.find_single_names())
    scores[:compared, :compared] = np.maximum(scores[:compared, :compared], usage.score_shared_names())
    scores = np.tril(scores, -1)
    return join_pairs(labels, scores.argmax(axis=1), scores.max(axis=1), threshold=granularity)


def _score_containment(window: Window, labels: Labels, topics: Places, names: Places) -> Floats:
    """Score every topic by the share of its posts that have the single name of one of `topics`."""
    sizes = count_members(labels)
    scores = np.zeros((len(sizes), min(len(sizes), constants.LARGE_TOPICS)))
    if len(topics):
        scores[:, topics] = add_rows(window.presence[:, names], labels).toarray() / sizes[:, None]
    return scores / constants.CONTAINED_SHARE


@dataclass(frozen=True)
class _Usage:
    """How the largest topics use the terms that several of their posts have."""

    uses: Floats  # topics x terms
    shares: Floats  # of the window's posts, per topic
    coverage: Floats  # topics x terms: the share of the topic's posts that have the term
    terms: Places  # their columns in the window; this and the following are per term
    all_uses: Floats
    novelty: Floats
    is_name: NDArray[np.bool_]  # usually capitalised, a hashtag, or a mention (which has no spelling)
    is_caseless: NDArray[np.bool_]  # as in Chinese or Arabic, where any word may be a name

    def score_shared_names(self) -> Floats:
        """Score each topic with each larger one, by the new names that both use and few other posts do."""
        names = np.flatnonzero(self.is_name & (np.count_nonzero(self.uses, axis=0) >= 2))
        held, coverage = self.uses[:, names] / self.all_uses[names], self.coverage[:, names]
        scores = np.zeros((len(held), len(held)))
        for topic in range(1, len(held)):
            own = np.flatnonzero(coverage[topic])
            # Exclusivity is the share of a name's uses that the two hold, beyond their share of all posts.
            by_chance = (self.shares[:topic] + self.shares[topic])[:, None].clip(max=1 - 1e-6)
            exclusivity = ((held[:topic, own] + held[topic, own] - by_chance) / (1 - by_chance)).clip(0, 1)
            evidence = np.minimum(coverage[:topic, own], coverage[topic, own]) * self.novelty[names[own]] ** 2
            evidence *= exclusivity**constants.EXCLUSIVITY_POWER
            # The two strongest are left out, because unrelated stories often share one name, like "New York".
            scores[topic, :topic] = np.sort(evidence, axis=1)[:, :-2].sum(axis=1)
        return scores / constants.FOLD_THRESHOLD

    def find_single_names(self) -> tuple[Places, Places]:
        """Return the topics that are all talk of one new name, with no second common word, and the names."""
        topics = np.arange(len(self.uses))
        first = self.coverage.argmax(axis=1)
        is_single = np.count_nonzero(self.coverage >= constants.CONTAINED_SHARE, axis=1) == 1
        is_single &= (self.is_name | self.is_caseless)[first]
        # The topic must hold most uses of the name, and most of those must be new.
        is_single &= self.uses[topics, first] / self.all_uses[first] * self.novelty[first] > 1 / 2
        return topics[is_single], self.terms[first[is_single]]


def _count_usage(window: Window, labels: Labels) -> _Usage:
    terms, uses = take_repeated(add_rows(window.presence, labels))
    uses[uses < 2] = 0  # one post may mention anything
    sizes, spellings = count_members(labels), window.terms.spellings.take(terms)
    # No regular expression is used: compiling a class of Unicode letters would take most of the time.
    initials = pc.utf8_slice_codeunits(spellings, 0, 1)
    is_upper, is_lower = to_mask(pc.utf8_is_upper(initials)), to_mask(pc.utf8_is_lower(initials))
    novelty = window.novelty
    return _Usage(
        uses=uses,
        shares=sizes / len(labels),
        coverage=uses / sizes[:, None],
        terms=terms,
        all_uses=window.term_counts.posts_with_term[terms].astype(np.float32),
        novelty=np.full(len(terms), constants.UNKNOWN_NOVELTY) if novelty is None else novelty[terms],
        is_name=is_upper | to_mask(pc.is_in(initials, pa.array(["#", ""]))),
        is_caseless=to_mask(pc.utf8_is_alpha(initials)) & ~is_upper & ~is_lower,
    )
