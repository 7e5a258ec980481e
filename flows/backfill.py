"""Many days at once, on local processes or a Dask cluster."""

import os
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from datetime import date
from typing import Any

from prefect import flow
from prefect.futures import wait
from prefect.task_runners import ProcessPoolTaskRunner, TaskRunner

from hottopic.config.options import Options
from hottopic.config.settings import Choices
from hottopic.errors import HottopicError
from hottopic.flows.analyse import analyse_day, catch_up
from hottopic.flows.outcome import Outcome
from hottopic.tasks.analyse import cluster_day, preprocess_day, rank_day, vectorize_day
from hottopic.tasks.plan import adopt_method, plan_backfill


def choose_runner(workers: int, dask_address: str | None) -> TaskRunner[Any]:
    if dask_address is None:
        return ProcessPoolTaskRunner(max_workers=workers)
    try:
        from prefect_dask import DaskTaskRunner
    except ImportError:
        raise HottopicError("A Dask cluster needs the extra: install hottopic with [dask].") from None
    return DaskTaskRunner(address=dask_address)


@flow(flow_run_name="spread {collection}")
def spread_days(collection: str, days: list[date], options: Options) -> list[date]:
    """Run each step on all days at once, and return the days that were ranked.

    A day's history is the term counts of earlier days, so only preprocessing must be finished first.
    """
    for step in (preprocess_day, vectorize_day, cluster_day, rank_day):
        futures = {day: step.submit(collection, day, options, is_backfill=True) for day in days}
        wait(list(futures.values()))
        days = [day for day, future in futures.items() if future.state.is_completed()]
        if step is preprocess_day and len(days) < len(futures):
            return []
    return days


@flow(flow_run_name="backfill {collection}")
def backfill(
    collection: str = "default",
    first: date | None = None,
    last: date | None = None,
    choices: Choices | None = None,
    workers: int | None = None,
    dask_address: str | None = None,
) -> None:
    """Apply the current or chosen method, settings and zone to the days in the range."""
    choices = choices or Choices()
    days, options = plan_backfill(collection, first, last, choices)
    workers = min(workers or os.cpu_count() or 1, len(days))
    ranked: list[date] = []
    if workers > 1 or dask_address:
        spread = spread_days.with_options(task_runner=choose_runner(workers, dask_address))
        with suppress(BrokenExecutor):
            ranked = spread(collection, days, options)
    # Whatever a dead worker left undone is done here; finished steps are not repeated.
    outcome = Outcome()
    for day in sorted(set(days) - set(ranked)):
        with outcome.carry_on(day):
            analyse_day(collection, day, options, is_backfill=True)
            ranked.append(day)
    if ranked or not days:
        adopt_method(collection, ranked, choices)
    with outcome.carry_on():
        catch_up(collection)
    outcome.raise_failures()
