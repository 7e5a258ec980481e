"""Posts into rankings."""

from datetime import date

from prefect import flow

from hottopic.config.options import Options
from hottopic.config.settings import Choices, load_settings
from hottopic.flows.lookups import look_up_and_rank_again
from hottopic.flows.outcome import Outcome
from hottopic.tasks.analyse import STAGE_TASKS
from hottopic.tasks.headlines import write_headlines
from hottopic.tasks.link import link_stories
from hottopic.tasks.plan import plan_days
from hottopic.tasks.publish import publish_reports


@flow(flow_run_name="{collection} {day}")
def analyse_day(collection: str, day: date, options: Options, is_backfill: bool = False) -> None:
    """Rank one day's topics. A step whose inputs are unchanged shows as Cached."""
    for stage, task in STAGE_TASKS.items():
        task(stage, collection, day, options, is_backfill)


@flow(flow_run_name="catch up {collection}")
def catch_up(collection: str = "default", choices: Choices | None = None) -> None:
    """Analyse every new or changed day, link the stories and write the reports. A bad day blocks no other."""
    outcome = Outcome()

    def rank_due_days() -> None:
        for day, options in plan_days(collection, choices or Choices()):
            with outcome.carry_on(day):
                analyse_day(collection, day, options)

    rank_due_days()
    look_up_and_rank_again(collection, rank_due_days)
    link_stories(collection)
    if load_settings().of_collection(collection).headlines:
        with outcome.carry_on():
            write_headlines(collection)
    publish_reports(collection)
    outcome.raise_failures()
