"""Labels: a group's number for each post, from 0 with no gaps, or -1."""

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.int32]


def number_by_size(
    groups: NDArray[np.integer], least: int = 1, weights: NDArray[np.integer] | None = None
) -> Labels:
    """Number the groups from the largest down, and dissolve those that weigh less than `least`."""
    sizes = np.bincount(groups + 1, minlength=1)[1:]
    is_kept = np.bincount(groups + 1, weights, minlength=1)[1:] >= least
    numbers = np.full(len(sizes) + 1, -1, np.int32)
    numbers[np.argsort(-sizes * is_kept, kind="stable")[: is_kept.sum()]] = np.arange(is_kept.sum())
    return numbers[groups]


def count_members(labels: Labels) -> NDArray[np.intp]:
    return np.bincount(labels + 1, minlength=1)[1:]
