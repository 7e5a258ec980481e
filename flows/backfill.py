"""Many days at once, on local processes or a Dask cluster."""

import os
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from datetime import date
from typing import Any
from uuid import UUID

from prefect import flow
from prefect.futures import wait
from prefect.states import State
from prefect.task_runners import ProcessPoolTaskRunner, TaskRunner

from hottopic.config.options import Options
from hottopic.config.settings import Choices
from hottopic.errors import HottopicError
from hottopic.flows.abandoned import tracked
from hottopic.flows.analyse import rank_and_publish, rank_day
from hottopic.flows.outcome import Outcome
from hottopic.pipeline.stages import STAGES
from hottopic.report.wording import count
from hottopic.tasks.analyse import STAGE_TASKS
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
    """Run each stage on all days at once, and return the days that were ranked.

    A day's history is the term counts of earlier days, so no day goes on until all have their terms.
    """
    for stage in STAGES:
        futures = {
            day: STAGE_TASKS[stage.name].submit(stage.name, collection, day, options, True) for day in days
        }
        wait(list(futures.values()))
        days = [day for day, future in futures.items() if future.state.is_completed()]
        if stage.product == "terms" and len(days) < len(futures):
            return []
    return days


@flow(flow_run_name="backfill {collection}")
@tracked()
def backfill(
    collection: str = "default",
    first: date | None = None,
    last: date | None = None,
    choices: Choices | None = None,
    workers: int | None = None,
    dask_address: str | None = None,
) -> State[None]:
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
    return finish_days(collection, days, ranked, options, choices)


@flow(flow_run_name="rank {collection} {day} again")
@tracked()
def rank_again(day: date, collection: str = "default") -> State[None]:
    """Rank one past day with the current settings, and write its report."""
    days, options = plan_backfill(collection, day, day, Choices())
    if not days:
        raise HottopicError(f"{collection!r} has no posts on {day}, or they were pruned.")
    return finish_days(collection, days, [], options, Choices())


def finish_days(
    collection: str, days: list[date], ranked: list[date], options: Options, choices: Choices
) -> State[None]:
    """Rank those of the days that are not `ranked`, adopt the choices, and bring the reports up to date."""
    outcome = Outcome()
    day_runs: dict[date, UUID] = {}
    for day in sorted(set(days) - set(ranked)):
        with outcome.carry_on(day):
            day_runs |= rank_day(collection, day, options, is_backfill=True)
            ranked = [*ranked, day]
    if ranked or not days:
        adopt_method(collection, ranked, choices)
    with outcome.carry_on():
        rank_and_publish(collection, Choices(), outcome, day_runs)
    outcome.notes = [f"{count(len(ranked), 'day')} now ranked with the current settings."]
    return outcome.conclude()
