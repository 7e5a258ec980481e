"""What preprocessing produces."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array


@dataclass(frozen=True)
class TermCounts:
    """How many of a day's posts had each term: all that later days know of it."""

    vocabulary: pa.StringArray
    posts_with_term: NDArray[np.int32]
    posts: int

    def look_up(self, terms: pa.Array) -> NDArray[np.int32]:
        """Return how many posts had each of some distinct terms."""
        # The terms are hashed rather than the vocabulary, which is far larger if they are an hour's.
        places = pc.index_in(self.vocabulary, terms).fill_null(len(terms)).to_numpy()
        counts = np.zeros(len(terms) + 1, np.int32)
        counts[places] = self.posts_with_term
        return counts[:-1]


@dataclass(frozen=True)
class Terms:
    """A day's posts as bags of terms."""

    counts: csr_array  # posts x vocabulary, int32, sorted indices
    vocabulary: pa.StringArray  # sorted; no term holds white space
    spellings: pa.StringArray  # each term as people most often wrote it

    def count_posts(self) -> TermCounts:
        posts_with_term = np.bincount(self.counts.indices, minlength=len(self.vocabulary))
        return TermCounts(self.vocabulary, posts_with_term.astype(np.int32), self.counts.shape[0])
