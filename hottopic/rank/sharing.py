"""The terms that the posts of each topic have in common."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.arrays import Floats
from hottopic.matrices.groups import count_members
from hottopic.matrices.rows import replace_values, spread_rows, sum_rows
from hottopic.rank import constants
from hottopic.window import Window


@dataclass(frozen=True)
class SharedTerms:
    """Both matrices are topics x terms, with values in the same places."""

    chances: csr_array  # that two posts of the topic both have the term, beyond its rate outside the topic
    ownership: csr_array  # that chance, times the share of the term's uses that are in the topic

    @property
    def owned(self) -> Floats:
        return sum_rows(self.ownership, self.ownership.data)

    def count(self, credit: Floats | float) -> Floats:
        """Return how many terms two posts share, with the strongest counted only by its credit (0 to 1).

        The credit is one number, or one for each stored value of `chances`.
        """
        withheld = np.zeros(self.chances.shape[0])
        topics = spread_rows(self.chances, np.arange(len(withheld)))
        np.maximum.at(withheld, topics, (self.chances.data * (1.0 - credit)).astype(float))
        return np.maximum(sum_rows(self.chances, self.chances.data) - withheld, 0)

    def average(self, per_term: Floats) -> Floats:
        """Return the mean over each topic's own terms, or NaN if its posts share none.

        A term's rate in the whole window describes a topic only as far as the topic accounts for its uses.
        So "Paris" has much weight in a topic on the Paris Agreement, and "today" has little.
        """
        total = self.owned
        return np.divide(self.ownership @ per_term, total, out=np.full(len(total), np.nan), where=total > 0)


def find_shared_terms(window: Window, labels: NDArray[np.int32], term_uses: csr_array) -> SharedTerms:
    """`term_uses` is topics x terms: how many of each topic's posts have each term."""
    counts = term_uses.copy()
    counts.data[counts.data < 2] = 0
    counts.eliminate_zeros()
    inside, sizes = counts.data, spread_rows(counts, count_members(labels))
    uses = window.term_counts.posts_with_term[counts.indices]
    rate_outside = (uses - inside) / np.maximum(len(labels) - sizes, 1)
    chances = inside / sizes * np.maximum((inside - 1) / (sizes - 1) - rate_outside, 0)
    # Words that much of the rest of the window has too, and that are not new, are the stream's own.
    usualness = 1 if window.novelty is None else 1 - window.novelty[counts.indices]
    chances *= (1 - (uses - inside) / len(labels) * usualness) ** constants.CONTRAST_POWER
    chances *= (sizes / (sizes + constants.SHARING_PRIOR_POSTS)) ** 2
    return SharedTerms(replace_values(counts, chances), replace_values(counts, chances * inside / uses))
