"""Whether a story is new, rising, steady, fading or returning."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.link.matching import NO_STORY

CHANGE = 1.3  # the least rise or fall of a share that counts
# A story is news to the reader if its past was tiny: either under a twentieth of its share today, or never
# hot, with fewer than FEW_VOICES and under half of its share today.
FEW_VOICES = 10
TINY_SHARE = 1 / 20
SMALL_SHARE = 1 / 2


def judge_statuses(
    stories: NDArray[np.int64], topics: pa.Table, past: dict[int, pa.Table]
) -> NDArray[np.str_]:
    """Return each topic's status, given the story that it continues and the earlier days' topics by age."""
    if not past:
        return np.full(len(topics), "new")
    # Days x topics, the latest day first; NaN where the story was absent.
    voices_then, day_voices_then, was_hot = np.stack(
        [_look_up(stories, past[age]) for age in sorted(past)], axis=1
    )
    voices = topics["voices"].to_numpy()
    expected_by_day = voices_then / day_voices_then * topics["day_voices"].to_numpy()

    peak = np.fmax.reduce(expected_by_day)
    was_unnoticed = (np.fmax.reduce(was_hot) == 0) & (np.fmax.reduce(voices_then) < FEW_VOICES)
    was_tiny = peak <= voices * np.where(was_unnoticed, SMALL_SHARE, TINY_SHARE)

    # The difference of two Poisson counts has their sum as its variance.
    expected = expected_by_day[0]
    is_beyond_chance = (voices - expected) ** 2 >= voices + expected
    statuses = {
        "new": (stories == NO_STORY) | was_tiny,
        "returning": np.isnan(expected),
        "rising": is_beyond_chance & (voices >= expected * CHANGE),
        "fading": is_beyond_chance & (voices <= expected / CHANGE),
    }
    return np.select(list(statuses.values()), list(statuses), "steady")


def _look_up(stories: NDArray[np.int64], earlier: pa.Table) -> NDArray[np.float64]:
    if not len(earlier):
        return np.full((3, len(stories)), np.nan)
    rows = pc.index_in(stories, earlier["story_id"].combine_chunks())
    return np.array(
        [earlier[name].take(rows).cast(pa.float64()) for name in ("voices", "day_voices", "is_hot")]
    )
