"""Labels: each post's cluster, numbered from 0 with no gaps, or -1 for none."""

import numpy as np
from numpy.typing import NDArray

from hottopic.matrices.groups import count_members

Labels = NDArray[np.int32]


def number_by_size(
    clusters: NDArray[np.integer], least: float = 1, weights: NDArray[np.integer] | None = None
) -> Labels:
    """Number the clusters from the largest down. Dissolve those whose posts weigh less than `least`."""
    sizes = count_members(clusters)
    is_kept = np.bincount(clusters + 1, weights, minlength=1)[1:] >= least
    numbers = np.full(len(sizes) + 1, -1, np.int32)
    numbers[np.argsort(-sizes * is_kept, kind="stable")[: is_kept.sum()]] = np.arange(is_kept.sum())
    return numbers[clusters]
