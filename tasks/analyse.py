"""A task for each stage of a day's analysis."""

from datetime import date

from prefect.states import State

from hottopic.config.options import Options
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored import StoredDay
from hottopic.store.collections import find_collection
from hottopic.store.database import transaction
from hottopic.tasks.policy import cached, retried_task


@retried_task
def run_stage(
    stage: str, collection: str, day: date, options: Options, is_backfill: bool
) -> State[None] | None:
    with transaction() as connection:
        stored = StoredDay(connection, find_collection(connection, collection), day, options, is_backfill)
        has_worked = stored.run_through(next(each for each in STAGES if each.name == stage))
    return None if has_worked else cached()


# The same task under each stage's name, which is what the Prefect UI shows.
STAGE_TASKS = {
    stage.name: run_stage.with_options(name=stage.name, task_run_name="{stage} {day}") for stage in STAGES
}
