"""Joining the groups that tell one story."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks.labels import Labels, count_members, number_by_size
from hottopic.cluster.peaks.profiles import Background, make_profiles
from hottopic.cluster.peaks.search import find_matches
from hottopic.cluster.peaks.seeds import weigh_gaps
from hottopic.vectorize.rows import add_rows

CANDIDATES = 3
SAMPLING_LOSS = 0.7  # the profile of n posts is a sample, whose cosines fall short by about this over √n
TIMING_POWER = 0.5
TIME_SLOTS = 24


def merge_groups(labels: Labels, background: Background, hours: NDArray[np.float32], bar: float) -> Labels:
    """Let each group join the larger group that it is most like, if their likeness reaches the bar."""
    sizes = count_members(labels)
    groups = np.arange(len(sizes))
    profiles = make_profiles(add_rows(background.presence, labels), sizes, background)
    hosts, likeness = find_matches(profiles.vectors, profiles.targets, CANDIDATES, earlier_only=True)
    likeness = likeness * (1 + SAMPLING_LOSS / np.sqrt(sizes))[:, None]
    likeness *= ((1 + _compare_timing(labels, hours, hosts)) / 2) ** TIMING_POWER

    best = likeness.argmax(axis=1)
    hosts, likeness = hosts[groups, best], likeness[groups, best]
    # A group either joins or is joined in one round, whichever is the surer, so no chain links two stories.
    is_joining = (likeness >= bar) & (likeness >= likeness[hosts])
    is_joining[hosts[is_joining]] = False
    return number_by_size(np.append(np.where(is_joining, hosts, groups), -1)[labels])


def _compare_timing(
    labels: Labels, hours: NDArray[np.float32], others: NDArray[np.int32]
) -> NDArray[np.float32]:
    """Return how close in time each group's posts are to the others', over how close they are to any post."""
    slot_hours = max(float(hours.max()) / TIME_SLOTS, 1)
    slots = np.minimum(hours / slot_hours, TIME_SLOTS - 1).astype(np.int32)
    in_slot = csr_array(
        (np.ones(len(slots), np.float32), slots, np.arange(len(slots) + 1, dtype=np.int32)),
        (len(slots), TIME_SLOTS),
    )
    counts, sizes = add_rows(in_slot, labels), count_members(labels).astype(np.float32)[:, None]
    starts = np.arange(TIME_SLOTS, dtype=np.float32) * slot_hours
    closeness = counts @ weigh_gaps(starts[:, None] - starts) / sizes
    to_others = np.einsum("gs,gos->go", closeness, (counts.toarray() / sizes)[others])
    to_any = np.einsum("gs,s->g", closeness, np.bincount(slots, minlength=TIME_SLOTS) / len(slots))
    return to_others / np.sqrt(to_any[:, None] * to_any[others])
