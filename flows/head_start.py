"""The steps of `daily` after its imports, done while Prefect's server starts. Their tasks report them."""

from collections.abc import Callable

from hottopic.config.settings import Choices, load_settings
from hottopic.pipeline.batches import batch_days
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
    for batch in batch_days(plan.outcome.result()):
        if not batch.is_shared:
            [day] = batch.days
            run_in_background([EarlyCall(run_stage, STAGES[0].name, collection, day, batch.options, False)])
            return
        if is_ready():
            return
        if not run_now(analyse_days.fn, collection, batch, False, STAGES[-1].name).has_succeeded():
            return
    if not is_ready():
        run_now(link_stories.fn, collection)
