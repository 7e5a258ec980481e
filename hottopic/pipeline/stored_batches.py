"""Many small days in one go, where a task for each stage would cost more than the stages do."""

from collections.abc import Iterator, Sequence
from datetime import date

from hottopic.config.options import Options
from hottopic.pipeline.stage import Stage
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored import DayResult, StoredDay
from hottopic.store.collections import find_collection
from hottopic.store.database import is_transient, transaction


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
    for day, options in days:
        try:
            with transaction() as connection:
                stored = StoredDay(connection, found, day, options, is_backfill)
                stored.run_through(last)
        except Exception as error:
            if is_transient(error):
                raise
            yield DayResult(day, error=error)
        else:
            yield stored.result
