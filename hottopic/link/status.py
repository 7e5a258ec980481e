"""Whether a story is new, rising, steady, fading or returning."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.link.matching import NO_STORY

CHANGE = 1.3  # the least rise or fall of a share that counts


def judge_statuses(stories: NDArray[np.int64], topics: pa.Table, previous: pa.Table) -> NDArray[np.str_]:
    """Return each topic's status, given the story that it continues and the previous day's topics.

    Both tables have `voices`, the topic's authors, and `day_voices`, those of its whole day.
    """
    before = previous.take(pc.index_in(stories, previous["story_id"].combine_chunks()))
    voices = topics["voices"].to_numpy()
    share_before = before["voices"].to_numpy() / before["day_voices"].to_numpy()  # NaN if it was absent
    expected = share_before * topics["day_voices"].to_numpy()
    is_beyond_chance = (voices - expected) ** 2 >= voices + expected
    statuses = {
        "new": stories == NO_STORY,
        "returning": np.isnan(expected),
        "rising": is_beyond_chance & (voices >= expected * CHANGE),
        "fading": is_beyond_chance & (voices <= expected / CHANGE),
    }
    return np.select(list(statuses.values()), list(statuses), "steady")
