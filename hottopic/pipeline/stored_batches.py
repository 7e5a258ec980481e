"""Many small days in one go, where a task for each stage would cost more than the stages do."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

import pyarrow as pa

from hottopic.config.options import Options
from hottopic.pipeline.stage import Stage
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored import DayResult, StoredDay
from hottopic.preprocess.extract import POSTS_TOGETHER, extract_terms_by_day
from hottopic.preprocess.terms import Terms
from hottopic.store.collections import find_collection
from hottopic.store.database import is_transient, transaction
from hottopic.store.posts.loading import load_small_days


def rank_days(
    collection: str, days: Sequence[tuple[date, Options]], is_backfill: bool, last: Stage = STAGES[-1]
) -> Iterator[DayResult]:
    """Run the stages that are not done on each day, and yield its result once that is stored.

    A day that fails yields its error and stops no other. Only an error that a retry may cure is raised.

    Parameters
    ----------
    days : in order of date, since each is the history of the next.
    is_backfill : whether closed days take the options too.
    last : the stage to stop after.
    """
    with transaction() as connection:
        found = find_collection(connection, collection)
    lookahead = _Lookahead([day for day, _ in days])

    def run(day: date, options: Options, through: Stage) -> DayResult:
        try:
            with transaction() as connection:
                stored = StoredDay(connection, found, day, options, is_backfill)
                if not stored.is_done(STAGES[0]):
                    lookahead.preprocess(stored)
                stored.run_through(through)
        except Exception as error:
            if is_transient(error):
                raise
            return DayResult(day, error=error)
        return stored.result

    for day, options in days:
        if (result := run(day, options, last)).error:
            run(day, options, STAGES[0])  # its terms are the history of the next days all the same
        yield result


class _Lookahead:
    """Loads and preprocesses a day together with those after it, since both have a high fixed cost."""

    def __init__(self, days: list[date]) -> None:
        self._days = days
        self._options: Options | None = None
        self._prepared: dict[tuple[date, str], tuple[pa.Table, Terms]] = {}  # by day and row version

    def preprocess(self, stored: StoredDay) -> None:
        """Give the day its terms, unless it is too large for that to be worthwhile."""
        start, key = time.perf_counter(), (stored.day, stored.versions.row_version)
        if key not in self._prepared or stored.options != self._options:
            coming = [day for day in self._days if day >= stored.day]
            posts = load_small_days(stored.connection, stored.collection, coming, POSTS_TOGETHER)
            self._options, self._prepared = stored.options, {}
            with suppress(Exception):  # the days are then preprocessed singly, and only the bad one fails
                terms = extract_terms_by_day(posts.values(), stored.options)
                self._prepared = dict(zip(posts, zip(posts.values(), terms, strict=True), strict=True))
        if key in self._prepared:
            stored.adopt_terms(*self._prepared.pop(key), start)
