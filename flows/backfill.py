"""Many days at once, on local processes or a Dask cluster."""

import logging
import os
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from datetime import date
from uuid import UUID

from prefect import flow
from prefect.futures import wait
from prefect.states import State

from hottopic.config.options import Options
from hottopic.config.settings import Choices
from hottopic.errors import HottopicError
from hottopic.flows.abandoned import end_lost_tasks
from hottopic.flows.analyse import Ranked, rank_and_publish, rank_batch
from hottopic.flows.outcome import Outcome
from hottopic.flows.runners import choose_runner
from hottopic.flows.tracking import tracked
from hottopic.pipeline.batches import BATCH_POSTS, DayBatch, batch_days
from hottopic.pipeline.stage import Stage
from hottopic.pipeline.stages import STAGES
from hottopic.report.wording import count
from hottopic.tasks.analyse import analyse_days
from hottopic.tasks.plan import adopt_method, plan_backfill

logger = logging.getLogger(__name__)

# Fixed costs, each as the number of posts that take as long to analyse.
DAY_COST_POSTS = 700
WORKER_COST_POSTS = 400_000


def count_workers(days: list[DayBatch]) -> int:
    """Return one for each core, or just one if starting the others would take longer than they save."""
    costs = sorted(day.posts + DAY_COST_POSTS for day in days)
    is_slow = any(day.options.embeddings or day.options.method != Options.method for day in days)
    return (os.cpu_count() or 1) if is_slow or sum(costs[:-1]) >= WORKER_COST_POSTS else 1


@flow(flow_run_name="spread {collection}")
def spread_days(collection: str, batches: list[DayBatch]) -> list[date]:
    """Work on all batches at once, and return the days that were ranked.

    A day's history is the term counts of earlier days, so no day goes on until all have their terms. Its
    other stages share a task, which hands their products on in memory.
    """

    def run_through(last: Stage) -> list[DayBatch]:
        futures = [analyse_days.submit(collection, batch, True, last.name) for batch in batches]
        wait(futures)
        return [batch for batch, future in zip(batches, futures, strict=True) if future.state.is_completed()]

    if run_through(STAGES[0]) != batches:
        return []
    return [day for batch in run_through(STAGES[-1]) for day in batch.days]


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
    days = plan_backfill(collection, first, last, choices)
    workers = min(workers or count_workers(days), len(days))
    if workers <= 1 and not dask_address:
        return finish_days(collection, days, [], choices)
    share = sum(day.posts for day in days) // max(workers, 1)  # so that no worker is left without a batch
    spread = spread_days.with_options(task_runner=choose_runner(workers, dask_address))
    state = spread(collection, batch_days(days, min(share, BATCH_POSTS)), return_state=True)
    ranked: list[date] = []
    with ExitStack() as afterwards:
        try:
            ranked = state.result()
        except BrokenExecutor:
            logger.warning("A worker was killed, perhaps for lack of memory. The main process does the rest.")
            afterwards.callback(end_lost_tasks, state)  # last, since tasks are reported in the background
        # Whatever a dead worker left undone is done here; finished steps are not repeated.
        return finish_days(collection, days, ranked, choices)


@flow(flow_run_name="rank {collection} {day} again")
@tracked()
def rank_again(day: date, collection: str = "default") -> State[None]:
    """Rank one past day with the current settings, and write its report."""
    days = plan_backfill(collection, day, day, Choices())
    if not days:
        raise HottopicError(f"{collection!r} has no posts on {day}, or they were pruned.")
    return finish_days(collection, days, [], Choices())


def finish_days(collection: str, days: list[DayBatch], ranked: list[date], choices: Choices) -> State[None]:
    """Rank those of the days that are not `ranked`, adopt the choices, and bring the reports up to date."""
    outcome = Outcome()
    day_runs: dict[date, UUID | None] = {}
    for batch in batch_days([each for each in days if each.days[0] not in ranked]):
        done = rank_batch(collection, batch, outcome, is_backfill=True)
        ranked, day_runs = ranked + done.days, day_runs | done.runs
    if ranked or not days:
        adopt_method(collection, ranked, choices)
    with outcome.carry_on():
        rank_and_publish(collection, Choices(), outcome, Ranked(ranked, day_runs))
    outcome.notes = [f"{count(len(ranked), 'day')} now ranked with the current settings."]
    return outcome.conclude()
