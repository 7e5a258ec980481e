"""Posts into rankings."""

from collections.abc import Container
from datetime import date
from itertools import dropwhile
from typing import Any, NamedTuple
from uuid import UUID

from prefect import flow
from prefect.states import Completed, State

from hottopic.config.options import Options
from hottopic.config.settings import Choices, load_settings
from hottopic.flows.lookups import look_up_and_rank_again
from hottopic.flows.outcome import Outcome
from hottopic.flows.tracking import tracked
from hottopic.pipeline.batches import DayBatch, batch_days
from hottopic.pipeline.stages import STAGES
from hottopic.report.wording import count
from hottopic.tasks.analyse import STAGE_TASKS, analyse_days, read_results
from hottopic.tasks.link import link_stories
from hottopic.tasks.plan import plan_days
from hottopic.tasks.policy import is_cached
from hottopic.tasks.publish import publish_reports
from hottopic.tasks.summaries import show_days, show_stages

UNCHANGED = "Nothing has changed since the day was last ranked."


@flow(flow_run_name="{collection} {day}")
@tracked()
def analyse_day(collection: str, day: date, options: Options, is_backfill: bool = False) -> State[None]:
    """Rank one day's topics. A step whose inputs are unchanged shows as Cached."""
    states = {
        stage: task(stage, collection, day, options, is_backfill) for stage, task in STAGE_TASKS.items()
    }
    show_stages(collection, day, states)
    *_, ranking = states.values()
    return Completed(message=UNCHANGED if is_cached(ranking) else ranking.message)


@flow(flow_run_name="catch up {collection}")
@tracked()
def catch_up(collection: str = "default", choices: Choices | None = None) -> State[None]:
    """Analyse every new or changed day, link the stories and write the reports. A bad day blocks no other."""
    outcome = Outcome()
    rank_and_publish(collection, choices or Choices(), outcome)
    return outcome.conclude()


class Ranked(NamedTuple):
    days: list[date]  # those that did not fail
    runs: dict[date, UUID | None]  # for each whose ranking has changed, its own flow run if it had one


def rank_and_publish(
    collection: str, choices: Choices, outcome: Outcome, before: Ranked | None = None
) -> None:
    """Do the work of `catch_up`. `before` has the days that this run has ranked already."""
    runs = dict(before.runs if before else {})

    def rank_due_days(done: Container[date] = ()) -> None:
        # From the first other day on, none counts as done: that day may change their history.
        due = dropwhile(lambda single: single.days[0] in done, plan_days(collection, choices))
        for batch in batch_days(list(due)):
            runs.update(rank_batch(collection, batch, outcome).runs)

    rank_due_days(before.days if before else ())
    look_up_and_rank_again(collection, rank_due_days)
    link_stories(collection)
    if load_settings().of_collection(collection).headlines:
        from hottopic.tasks.headlines import write_headlines  # slow to import, and few collections need it

        with outcome.carry_on():
            write_headlines(collection)
    publish_reports(collection, {day: run_id for day, run_id in runs.items() if run_id})
    outcome.note(f"Ranked {count(len(runs), 'day')}" if runs else "No ranking has changed")


def rank_batch(collection: str, batch: DayBatch, outcome: Outcome, is_backfill: bool = False) -> Ranked:
    """Rank small days in one task, or a single day in a run of its own. Failures go to `outcome`."""
    with outcome.carry_on(batch.span):
        if batch.is_shared:
            return rank_together(collection, batch, outcome, is_backfill)
        [day] = batch.days
        state: State[Any] = analyse_day(collection, day, batch.options, is_backfill, return_state=True)
        state.result()  # raises the run's failure
        assert state.state_details.flow_run_id
        return Ranked([day], {} if state.message == UNCHANGED else {day: state.state_details.flow_run_id})
    return Ranked([], {})


def rank_together(collection: str, batch: DayBatch, outcome: Outcome, is_backfill: bool) -> Ranked:
    results = read_results(analyse_days(collection, batch, is_backfill, STAGES[-1].name))
    for result in results:
        if result.error:
            outcome.record_failure(result.error, result.day)
    show_days(collection, results)
    changed = [result.day for result in results if result.made]
    return Ranked([result.day for result in results if not result.error], dict.fromkeys(changed))
