"""Counting the people behind some posts: the one rule for topics, days and reports."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.matrices.groups import count_distinct

# With more posts than this lacking an author, a count of authors would be a false statement.
MAX_UNNAMED_SHARE = 0.1


@dataclass(frozen=True)
class Authors:
    """Who wrote each post of a window.

    An author is a named account. A voice is what ranking and shares count: an author, or a post that has
    none. Where one account wrote everything, each post is a voice.
    """

    names: pa.ChunkedArray  # a row per post; null where not known

    @cached_property
    def of_post(self) -> NDArray[np.int64]:
        """Each post's author as a number from 0, or -1."""
        return (
            self.names.combine_chunks().dictionary_encode().indices.fill_null(-1).to_numpy().astype(np.int64)
        )

    @cached_property
    def voice_of_post(self) -> NDArray[np.int64]:
        """Each post's voice as a number from 0."""
        rows = np.arange(len(self.names))
        return np.where(self.of_post < 0, len(rows) + rows, self.of_post) if self.of_post.any() else rows

    @property
    def total(self) -> int | None:
        """How many authors there are, or None if too many posts name none."""
        is_known = self.names.null_count <= MAX_UNNAMED_SHARE * len(self.names)
        return int(self.of_post.max(initial=-1)) + 1 if is_known else None

    def count_by_group(self, labels: NDArray[np.integer]) -> pa.Array:
        """Return the authors of each group of posts, or nulls where `total` is None. Label -1 is no group."""
        groups = int(labels.max(initial=-1)) + 1
        if self.total is None:
            return pa.nulls(groups, pa.int32())
        return pa.array(count_distinct(labels, self.of_post, groups), pa.int32())


def count_voices(authors: NDArray | int, posts: NDArray | int, day_authors: int | None) -> NDArray | int:
    """Return what a share of the day is counted in: authors, or posts if these are unknown or one account."""
    return authors if day_authors is not None and day_authors > 1 else posts
