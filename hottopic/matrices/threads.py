"""Sharing work that releases the GIL among threads. Small jobs stay on the caller's thread."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Result = TypeVar("Result")

MIN_VALUES_PER_THREAD = 20_000
BLOCK_ROWS = 10_000


def count_threads(values: int) -> int:
    """Return how many threads a job on so many values is worth."""
    return max(min(pa.cpu_count(), values // MIN_VALUES_PER_THREAD), 1)


def map_in_threads(work: Callable[..., Result], *arguments: Iterable[Any], values: int) -> list[Result]:
    """Return what `map` would. `values` is the size of the whole job."""
    if (threads := count_threads(values)) == 1:
        return list(map(work, *arguments))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, *arguments))


def run_together(*jobs: Callable[[], Any], values: int) -> list[Any]:
    """Return the result of each job. Give the longest first."""
    return map_in_threads(lambda job: job(), jobs, values=values)


def map_blocks(work: Callable[[slice], NDArray], rows: int) -> NDArray:
    """Join the results of work on blocks of rows, whose temporary arrays stay in the processor's cache."""
    blocks = [slice(first, first + BLOCK_ROWS) for first in range(0, max(rows, 1), BLOCK_ROWS)]
    return np.concatenate(map_in_threads(work, blocks, values=rows))


def share_rows(work: Callable[[int, int], Result], starts: NDArray[np.integer]) -> list[Result]:
    """Call `work(first, last)` on ranges of rows with about equally many values, given the indptr."""
    values, rows = int(starts[-1]), len(starts) - 1
    if (threads := count_threads(values)) == 1:
        return [work(0, rows)]
    cuts = [0, *np.searchsorted(starts, np.arange(1, threads) * values // threads).tolist(), rows]
    return map_in_threads(work, cuts, cuts[1:], values=values)


def read_ahead(items: Generator[Result, None, None]) -> Iterator[Result]:
    """Make each next item on another core while the caller works on this one."""
    with closing(items), ThreadPoolExecutor(1) as maker:
        coming = maker.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = maker.submit(next, items, None)
            yield item
