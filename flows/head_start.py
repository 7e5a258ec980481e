"""The steps of `daily` after its imports, done while Prefect's server starts. Their tasks report them."""

from collections.abc import Callable

from hottopic.config.settings import Choices, load_settings
from hottopic.pipeline.batches import DayBatch, batch_days
from hottopic.pipeline.stages import STAGES
from hottopic.tasks.analyse import analyse_days, run_stage
from hottopic.tasks.head_start import EarlyCall, run_in_background, run_now
from hottopic.tasks.link import link_stories
from hottopic.tasks.plan import plan_days


def rank_ahead(collection: str, choices: Choices, is_ready: Callable[[], bool]) -> None:
    """Rank and link small days, in the flow's order, until the server `is_ready` or a step fails.

    A day that has a run of its own is preprocessed in the background, while the flow makes its way there.
    """
    if load_settings().of_collection(collection).sources:
        return
    plan = run_now(plan_days.fn, collection, choices)
    if not plan.has_succeeded():
        return
    batches = batch_days(plan.outcome.result())
    for place, batch in enumerate(batches):
        if not batch.is_shared:
            preprocess_ahead(collection, batches[place:])
            return
        if is_ready():
            return
        if not run_now(analyse_days.fn, collection, batch, False, STAGES[-1].name).has_succeeded():
            return
    if not is_ready():
        run_now(link_stories.fn, collection)


def preprocess_ahead(collection: str, batches: list[DayBatch]) -> None:
    """Start on the first day that has changed. The open days before it are usually done."""
    batch = next((batch for batch in batches if batch.is_stale), batches[0])
    if not batch.is_shared:
        [day] = batch.days
        run_in_background([EarlyCall(run_stage, STAGES[0].name, collection, day, batch.options, False)])
