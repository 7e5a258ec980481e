"""What the posts of each topic have in common."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.rows import add_rows, mark_presence, replace_values, spread_rows, sum_rows
from hottopic.window import Window

Floats = NDArray[np.floating]


@dataclass(frozen=True)
class SharedTerms:
    """Topics x terms: the chance that two posts of a topic both have a term, beyond its rate outside."""

    chances: csr_array

    @property
    def topics(self) -> int:
        return self.chances.shape[0]

    def count_beyond_first(self) -> Floats:
        """Return how many terms two posts share besides the topic's commonest."""
        return np.maximum(self.chances.sum(axis=1) - self.chances.max(axis=1).toarray(), 0)

    def average(self, per_term: Floats, default: float) -> Floats:
        total = self.chances.sum(axis=1)
        return np.divide(self.chances @ per_term, total, out=np.full(self.topics, default), where=total > 0)


def find_shared_terms(window: Window, labels: NDArray[np.int32]) -> SharedTerms:
    counts = add_rows(mark_presence(window.terms.counts), labels)
    inside, sizes = counts.data, spread_rows(counts, np.bincount(labels[labels >= 0]))
    outside = window.term_counts.posts_with_term[counts.indices] - inside
    excess = (inside - 1) / np.maximum(sizes - 1, 1) - outside / np.maximum(len(labels) - sizes, 1)
    chances = replace_values(counts, inside / sizes * np.maximum(excess, 0))
    chances.eliminate_zeros()
    return SharedTerms(chances)


def measure_sameness(window: Window, labels: NDArray[np.int32], topics: int) -> Floats:
    """Return the share of a post's words that another post of its topic has too."""
    counts = add_rows(mark_presence(window.terms.counts), labels)
    counts.resize(topics, counts.shape[1])
    # A template is often sent to one account after another, so mentions (with no spelling) are left out.
    is_word = pc.not_equal(window.terms.spellings, "").to_numpy(False)[counts.indices]
    others = np.bincount(labels[labels >= 0], minlength=topics) - 1
    uses = counts.data * is_word
    return sum_rows(counts, uses * (uses - 1)) / np.maximum(sum_rows(counts, uses) * others, 1)
