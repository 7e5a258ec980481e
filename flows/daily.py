"""The main job."""

from pathlib import Path

from prefect import flow
from prefect.states import State

from hottopic.config.settings import Choices
from hottopic.flows.alerts import look_for_news
from hottopic.flows.analyse import rank_and_publish
from hottopic.flows.crawl import crawl_sources
from hottopic.flows.ingest import import_files
from hottopic.flows.outcome import Outcome
from hottopic.flows.tracking import tracked
from hottopic.importing.options import ReadOptions
from hottopic.tasks.ingest import prepare_collection
from hottopic.tasks.plan import record_outcome


@flow(flow_run_name="run {collection}")
@tracked()
def daily(
    collection: str = "default",
    files: list[Path] | None = None,
    reading: ReadOptions | None = None,
    choices: Choices | None = None,
) -> State[None]:
    """Take in new posts, then bring the rankings and reports up to date, even if a source has failed."""
    return take_in_and_rank(collection, files or [], reading, choices or Choices()).conclude()


def take_in_and_rank(
    collection: str, files: list[Path], reading: ReadOptions | None, choices: Choices
) -> Outcome:
    outcome, crawling = Outcome(), Outcome()
    with outcome.carry_on():
        prepare_collection(collection, choices, may_create=any(path.exists() for path in files))
        import_files(collection, files, reading, outcome)
        with crawling.carry_on():
            crawl_sources(collection, crawling)
        rank_and_publish(collection, choices, outcome)
        look_for_news(collection)
    # A source keeps its own failure, so that its next good crawl clears it from `status`.
    with outcome.carry_on():
        record_outcome(collection, outcome.summarise())
    return Outcome(crawling.causes + outcome.causes, crawling.notes + outcome.notes)
