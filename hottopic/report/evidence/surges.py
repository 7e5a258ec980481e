"""When a topic took off. Its earliest post is usually stray chatter from hours before."""

import numpy as np
from numpy.typing import NDArray

from hottopic.matrices.groups import choose_best, pair_keys

HOUR = 3600
# Both are shares of the posts in the topic's busiest hour.
BUSY_SHARE = 0.5
SURGE_RATE = 0.25


def find_take_offs(topics: NDArray[np.integer], seconds: NDArray[np.integer]) -> NDArray[np.intp]:
    """Return the row of the first post of each topic's surge, for the topics that have rows.

    The surge is the stretch that leads up to the first busy hour with posts coming faster than SURGE_RATE.
    It starts at the lowest point of the cumulative sum of posts less that rate (CUSUM).

    Parameters
    ----------
    topics : each post's topic. The posts are in order of topic and then of time.
    seconds : each post's time since the day began.
    """
    rows, keys = np.arange(len(topics)), pair_keys(topics, seconds)
    in_next_hour = np.searchsorted(keys, keys + HOUR) - rows
    busiest = choose_best(topics, in_next_hour.astype(np.float32), 1)
    most = in_next_hour[busiest][np.searchsorted(topics[busiest], topics)]
    first_busy = choose_best(topics, (in_next_hour >= BUSY_SHARE * most).astype(np.float32), 1)
    anchor = first_busy[np.searchsorted(topics[first_busy], topics)]
    surplus = rows - anchor - SURGE_RATE * most / HOUR * (seconds - seconds[anchor])
    is_candidate = (rows < anchor + in_next_hour[anchor]) & (surplus <= 0)
    return choose_best(topics, np.where(is_candidate, 1 - surplus, 0), 1)
