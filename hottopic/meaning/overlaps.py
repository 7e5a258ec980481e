"""Where two labellings of the same posts overlap."""

import numpy as np

from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.matrices.groups import pair_keys


def intersect(first: Labels, second: Labels, least: int) -> Labels:
    """Group the posts that are together in both labellings, keeping the groups of at least `least`."""
    pairs = np.unique(pair_keys(first, second.clip(min=0)), return_inverse=True)[1]
    return number_by_size(np.where((first >= 0) & (second >= 0), pairs, -1), least)


def find_owners(parts: Labels, labels: Labels) -> Labels:
    """Return the label of each part, given that all posts of a part have the same."""
    owners = np.empty(parts.max() + 1, labels.dtype)
    owners[parts[parts >= 0]] = labels[parts >= 0]
    return owners
