"""How much attention posts drew, from their reposts, replies and likes."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.posts import COUNTS
from hottopic.rank import constants

MAX_ENGAGEMENT = 2**62  # keeps a sum within a 64-bit integer


def measure_influence(
    posts: pa.Table, *, reposts: float = 0.3, replies: float = 0.2, likes: float = 0.5
) -> NDArray[np.float64]:
    """Return log2(2 + the weighted counts) for each post, as in equation 9 of the DASFA-FCM paper.

    That is 1 for a post with no engagement, or with none known.
    """
    weighted = np.zeros(len(posts))
    for name, weight in (("reposts", reposts), ("replies", replies), ("likes", likes)):
        weighted += weight * posts[name].fill_null(0).to_numpy().clip(min=0)
    return np.log2(2 + weighted)


def estimate_influence(posts: pa.Table, labels: NDArray[np.int32]) -> NDArray[np.float64]:
    """Return each post's influence. One with no counts gets its topic's mean, shrunk toward the window's.

    Some sources give counts for only a sample of posts, and a topic must not gain by having been sampled.
    """
    influence, is_counted = measure_influence(posts), _have_counts(posts)
    if not is_counted.any():
        return influence
    prior = constants.INFLUENCE_PRIOR_POSTS
    totals = np.bincount(labels + 1, influence * is_counted) + prior * influence[is_counted].mean()
    means = totals / (np.bincount(labels + 1, is_counted) + prior)
    return np.where(is_counted, influence, means[labels + 1])


def add_up_attention(posts: pa.Table, labels: NDArray[np.int32]) -> tuple[pa.Array, NDArray[np.float64]]:
    """Return each topic's engagement (null if none of its posts has counts) and influence.

    Parameters
    ----------
    posts : pyarrow.Table
        All posts of the window. Only the columns reposts, replies and likes are read.
    labels : array of shape (posts,)
        Each post's topic from 0, or -1 for none.
    """

    def add_up(per_post: NDArray) -> NDArray:
        return np.bincount(labels + 1, per_post, 1)[1:]

    totals = np.sum([add_up(posts[name].fill_null(0).to_numpy()) for name in COUNTS], axis=0)
    is_unknown = add_up(_have_counts(posts)) == 0
    engagement = pa.array(totals.clip(0, MAX_ENGAGEMENT).astype(np.int64), mask=is_unknown)
    return engagement, add_up(estimate_influence(posts, labels))


def _have_counts(posts: pa.Table) -> NDArray[np.bool_]:
    return np.any([posts[name].is_valid().to_numpy() for name in COUNTS], axis=0)
