"""Folding topics that are plainly sides of one story into one, by the new names that only they share."""

import numpy as np
import pyarrow.compute as pc

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.labels import Labels, count_members
from hottopic.cluster.peaks.merging import join_pairs
from hottopic.matrices.rows import add_rows
from hottopic.window import Window

# A name is a term that is usually capitalised, a hashtag, or a mention (which has no spelling).
NAME = r"^(?:\p{Lu}|#|$)"
UNKNOWN_NOVELTY = 0.8


def fold_topics(window: Window, labels: Labels, granularity: float) -> Labels:
    """Return the labels with each story's topics joined. `labels` must be numbered by size."""
    sizes = count_members(labels)
    compared = min(constants.FOLDED_TOPICS, int((sizes >= constants.MIN_SIDE_POSTS).sum()))
    if compared < 2:
        return labels
    counts = add_rows(window.presence, np.where(labels < compared, labels, -1))
    counts.data[counts.data < 2] = 0  # one post may mention anything
    names = np.flatnonzero(np.bincount(counts.indices, counts.data > 0) >= 2)
    names = names[pc.match_substring_regex(window.terms.spellings.take(names), NAME).to_numpy(False)]
    uses = counts[:, names].toarray()
    all_uses = window.term_counts.posts_with_term[names]
    novelty = UNKNOWN_NOVELTY if window.novelty is None else window.novelty[names]

    coverage, shares = uses / sizes[:compared, None], sizes[:compared] / len(labels)
    partners, scores = np.arange(len(sizes)), np.zeros(len(sizes))
    for topic in range(1, compared):
        # Exclusivity: the share of a name's uses that are in the two topics, beyond their share of posts.
        by_chance = (shares[:topic] + shares[topic])[:, None]
        exclusivity = ((uses[:topic] + uses[topic]) / all_uses - by_chance) / (1 - by_chance + 1e-6)
        evidence = np.sqrt(coverage[:topic] * coverage[topic]) * novelty**2
        evidence *= exclusivity.clip(min=0) ** constants.EXCLUSIVITY_POWER
        # The strongest name is left out, because unrelated stories often share one, such as a country's.
        to_larger = evidence.sum(axis=1) - evidence.max(axis=1, initial=0)
        partners[topic], scores[topic] = to_larger.argmax(), to_larger.max()
    return join_pairs(labels, partners, scores, constants.FOLD_THRESHOLD * granularity)
