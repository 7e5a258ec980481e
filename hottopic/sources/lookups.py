"""What the sources share that look their posts up again, for counts, labels or deletions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import Any

from hottopic.fingerprint import fingerprint
from hottopic.sources.visit import Visit
from hottopic.store.crawls.cursors import load_positions, save_position
from hottopic.store.crawls.local_days import find_day
from hottopic.store.crawls.progress import list_unread
from hottopic.store.crawls.samples import list_ranked_methods


def ask_in_groups(ask: Callable[[list[str]], list[Any]], ids: list[str], size: int) -> list[Any]:
    """Ask about `size` ids at a time, and return all the answers."""
    return [found for start in range(0, len(ids), size) for found in ask(ids[start : start + size])]


@contextmanager
def counting_yesterday(visit: Visit, *scope: object) -> Iterator[date | None]:
    """Yield yesterday if its counts are due, or else None. If the block succeeds, they are not due again.

    They are due once the day has been read to its end and ranked. `scope` tells apart the ways of counting.
    """
    store, day = visit.store, find_day(visit.collection, visit.started_at) - timedelta(1)
    key = fingerprint("counts", *scope)
    is_due = (
        store.call(load_positions, [key]).get(key) != {"day": str(day)}
        and visit.name not in {unread.source for unread in store.call(list_unread, day)}
        and store.call(list_ranked_methods, day)
    )
    yield day if is_due else None
    if is_due:
        store.call(save_position, key, {"day": str(day)})
