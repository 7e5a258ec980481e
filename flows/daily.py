"""The main job."""

from pathlib import Path

from prefect import flow

from hottopic.config.settings import Choices, load_settings
from hottopic.flows.alerts import look_for_news
from hottopic.flows.analyse import catch_up
from hottopic.flows.crawl import crawl
from hottopic.flows.ingest import ingest
from hottopic.flows.outcome import Outcome
from hottopic.importing.options import ReadOptions
from hottopic.tasks.ingest import prepare_collection
from hottopic.tasks.plan import record_outcome


@flow(flow_run_name="run {collection}")
def daily(
    collection: str = "default",
    files: list[Path] | None = None,
    reading: ReadOptions | None = None,
    choices: Choices | None = None,
) -> None:
    """Take in new posts, then bring the rankings and reports up to date, even if a source has failed."""
    outcome, crawling = Outcome(), Outcome()
    with outcome.carry_on():
        prepare_collection(collection, choices or Choices())
        if files:
            with outcome.carry_on():
                ingest(collection, files, reading, with_sources=False)
        if load_settings().of_collection(collection).sources:
            with crawling.carry_on():
                crawl(collection)
        catch_up(collection, choices)
        look_for_news(collection)
    # A source keeps its own failure, so that its next good crawl clears it from `status`.
    record_outcome(collection, outcome.summarise())
    outcome.causes[:0] = crawling.causes
    outcome.raise_failures()
