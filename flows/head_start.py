"""The first steps of `daily`, done while Prefect's server starts. Their tasks report them afterwards."""

from collections.abc import Callable
from pathlib import Path

from hottopic.config.settings import Choices, load_settings
from hottopic.importing.options import ReadOptions
from hottopic.pipeline.batches import batch_days
from hottopic.pipeline.stages import STAGES
from hottopic.tasks.analyse import analyse_days
from hottopic.tasks.head_start import work_ahead
from hottopic.tasks.ingest import import_file
from hottopic.tasks.plan import plan_days


def start_daily_ahead(
    collection: str, files: list[Path], reading: ReadOptions, choices: Choices, is_ready: Callable[[], bool]
) -> None:
    """Import files and rank small days, in the flow's order, until the server `is_ready` or a step fails."""
    for path in files:
        if is_ready() or work_ahead(import_file.fn, collection, path, reading).exception():
            return
    if is_ready() or load_settings().of_collection(collection).sources:
        return
    plan = work_ahead(plan_days.fn, collection, choices)
    for batch in [] if plan.exception() else batch_days(plan.result()):
        if is_ready() or not batch.is_shared:
            return
        if work_ahead(analyse_days.fn, collection, batch, False, STAGES[-1].name).exception():
            return
