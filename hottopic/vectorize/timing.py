"""Comparing when clusters of posts were made."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.rows import add_rows
from hottopic.vectorize import constants

SLOTS = 24


def weigh_gaps(hours: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return how close in time two posts are: 1 at the same moment, falling to 0."""
    return np.exp(-np.abs(hours) / constants.DECAY_HOURS)


def compare_timing(
    labels: NDArray[np.int32], hours: NDArray[np.floating], others: NDArray[np.integer]
) -> NDArray[np.floating]:
    """Return how close in time each cluster is to each of its `others`, relative to any post of the window.

    Closeness is the mean of `weigh_gaps` over pairs of posts, computed on histograms of their times. The
    result is 1 for clusters that are spread like the whole window, and more for those that burst together.
    """
    slot_hours = max(float(hours.max()) / SLOTS, 1)
    slots = np.minimum(hours / slot_hours, SLOTS - 1).astype(np.int32)
    offsets = np.arange(len(slots) + 1, dtype=np.int32)
    counts = add_rows(
        csr_array((np.ones(len(slots), np.float32), slots, offsets), (len(slots), SLOTS)), labels
    )
    sizes = counts.sum(axis=1)[:, None]
    starts = np.arange(SLOTS, dtype=np.float32) * slot_hours
    # No dense product here: BLAS rounds differently with the number of its threads.
    closeness = counts @ weigh_gaps(starts[:, None] - starts) / sizes
    to_others = np.einsum("gs,gos->go", closeness, (counts.toarray() / sizes)[others])
    to_any = np.einsum("gs,s->g", closeness, np.bincount(slots, minlength=SLOTS) / len(slots))
    return to_others / np.sqrt(to_any[:, None] * to_any[others])
