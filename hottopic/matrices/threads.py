"""Splitting a matrix's rows among threads, for work that releases the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Result = TypeVar("Result")

MIN_VALUES_PER_THREAD = 20_000


def share_rows(work: Callable[[int, int], Result], starts: NDArray[np.integer]) -> list[Result]:
    """Call `work(first, last)` on ranges of rows with about equally many values, given the indptr."""
    threads = max(min(pa.cpu_count(), int(starts[-1]) // MIN_VALUES_PER_THREAD), 1)
    inner = np.searchsorted(starts, np.arange(1, threads) * int(starts[-1]) // threads).tolist()
    cuts = [0, *inner, len(starts) - 1]
    if threads == 1:
        return [work(*cuts)]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, cuts, cuts[1:]))
