"""Joining the groups that tell one story."""

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks.labels import Labels, count_members, number_by_size
from hottopic.cluster.peaks.profiles import Background, make_profiles
from hottopic.cluster.peaks.search import find_matches
from hottopic.vectorize.timing import compare_timing

CANDIDATES = 3
SAMPLING_LOSS = 0.7  # the profile of n posts is a sample, whose cosines fall short by about this over √n
TIMING_POWER = 0.5


def merge_groups(labels: Labels, background: Background, hours: NDArray[np.float32], bar: float) -> Labels:
    """Let each group join the larger group that it is most like, if their likeness reaches the bar."""
    sizes = count_members(labels)
    groups = np.arange(len(sizes))
    profiles = make_profiles(labels, background)
    hosts, likeness = find_matches(profiles.vectors, profiles.targets, CANDIDATES, earlier_only=True)
    likeness *= (1 + SAMPLING_LOSS / np.sqrt(sizes))[:, None]
    likeness *= ((1 + compare_timing(labels, hours, hosts)) / 2) ** TIMING_POWER

    best = likeness.argmax(axis=1)
    hosts, likeness = hosts[groups, best], likeness[groups, best]
    # A group either joins or is joined in one round, whichever is the surer, so no chain links two stories.
    is_joining = (likeness >= bar) & (likeness >= likeness[hosts])
    is_joining[hosts[is_joining]] = False
    return number_by_size(np.append(np.where(is_joining, hosts, groups), -1)[labels])
