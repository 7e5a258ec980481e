"""Files and sources into the database."""

from pathlib import Path

from prefect import flow
from prefect.states import State

from hottopic.flows.crawl import crawl_sources
from hottopic.flows.outcome import Outcome
from hottopic.flows.tracking import tracked
from hottopic.importing.options import ReadOptions
from hottopic.tasks.ingest import import_file


@flow(flow_run_name="ingest {collection}")
@tracked()
def ingest(
    collection: str = "default",
    files: list[Path] | None = None,
    reading: ReadOptions | None = None,
    with_sources: bool = True,
) -> State[None]:
    """Import the files and crawl the collection's sources. One that fails does not stop the others."""
    outcome = Outcome()
    import_files(collection, files or [], reading, outcome)
    if with_sources:
        with outcome.carry_on():
            crawl_sources(collection, outcome)
    return outcome.conclude()


def import_files(collection: str, files: list[Path], reading: ReadOptions | None, outcome: Outcome) -> None:
    for path in files:
        with outcome.carry_on():
            import_file(collection, path, reading or ReadOptions())
