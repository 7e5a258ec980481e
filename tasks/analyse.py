"""A task for each stage of a day's analysis, and one for several stages of a batch of days."""

import time
from dataclasses import replace
from datetime import date
from typing import Any, cast

from prefect.results import ResultRecord
from prefect.runtime import task_run
from prefect.states import Completed, Failed, State

from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.pipeline.batches import DayBatch
from hottopic.pipeline.stage import Stage
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored import DayResult, StoredDay
from hottopic.pipeline.stored_batches import rank_days
from hottopic.report.wording import count
from hottopic.store.collections import find_collection
from hottopic.store.database import transaction
from hottopic.tasks.failures import describe_failure
from hottopic.tasks.policy import cached, retried_task

UNITS = {"terms": "term", "features": "vector", "clusters": "cluster", "ranking": "topic"}


def run_stage(stage: str, collection: str, day: date, options: Options, is_backfill: bool) -> State[None]:
    start, wanted = time.perf_counter(), find_stage(stage)
    with transaction() as connection:
        stored = StoredDay(connection, find_collection(connection, collection), day, options, is_backfill)
        if not stored.run_through(wanted):
            return cached()
        result = stored.result
    made, seconds = describe_product(result, wanted), time.perf_counter() - start
    return Completed(message=f"{made} from {count(result.posts, 'post')}, in {seconds:.2f} s")


# The same task under each stage's name, which is what the Prefect UI shows.
STAGE_TASKS = {
    stage.name: retried_task(run_stage).with_options(name=stage.name, task_run_name="{stage} {day}")
    for stage in STAGES
}


def run_stages(collection: str, batch: DayBatch, is_backfill: bool, last: str) -> State[Any]:
    """Run the stages up to `last` on each day. The state fails if any day has; see `read_results`."""
    days = [(day, batch.options) for day in batch.days]
    results = [
        replace(result, error=result.error and HottopicError(describe_failure(result.error)))
        for result in rank_days(collection, days, is_backfill, find_stage(last))
    ]
    if failed := [result for result in results if result.error]:
        cause = f"{failed[0].day}: {failed[0].error}"
        return Failed(message=f"{count(len(failed), 'day')} of {len(days)} failed. {cause}", data=results)
    if not (done := [result for result in results if result.made]):
        return cached(data=results)
    seconds = {
        stage.name: sum(result.made[stage.name].seconds for result in done if stage.name in result.made)
        for stage in STAGES
    }
    spent = ", ".join(f"{stage} {total:.2f} s" for stage, total in seconds.items() if total)
    posts = count(sum(result.posts for result in done), "post")
    return Completed(message=f"{count(len(done), 'day')} with {posts}: {spent}", data=results)


def name_batch_run() -> str:
    parameters = task_run.parameters
    stages = [stage.name for stage in STAGES[: STAGES.index(find_stage(parameters["last"])) + 1]]
    return f"{', '.join(stages)} {parameters['batch'].span}"


analyse_days = retried_task(run_stages).with_options(name="analyse_days", task_run_name=name_batch_run)


def read_results(state: State[Any]) -> list[DayResult]:
    """Return each day's result from the state that `analyse_days` returned."""
    return cast(list[DayResult], state.data.result if isinstance(state.data, ResultRecord) else state.data)


def find_stage(name: str) -> Stage:
    """Not part of the task, which is pickled for a worker with copies of the data that it names."""
    return next(stage for stage in STAGES if stage.name == name)


def describe_product(result: DayResult, stage: Stage) -> str:
    made = count(result.made[stage.name].size, UNITS.get(stage.product, "row"))
    return f"{made} ({result.hot:,} hot)" if stage is STAGES[-1] else made
