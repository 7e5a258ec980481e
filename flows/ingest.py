"""Files and sources into the database."""

from pathlib import Path

from prefect import flow

from hottopic.config.settings import load_settings
from hottopic.flows.crawl import crawl
from hottopic.flows.outcome import Outcome
from hottopic.importing.options import ReadOptions
from hottopic.tasks.ingest import import_file


@flow(flow_run_name="ingest {collection}")
def ingest(
    collection: str = "default",
    files: list[Path] | None = None,
    reading: ReadOptions | None = None,
    with_sources: bool = True,
) -> None:
    """Import the files and crawl the collection's sources. One that fails does not stop the others."""
    outcome = Outcome()
    for path in files or []:
        with outcome.carry_on():
            import_file(collection, path, reading or ReadOptions())
    if with_sources and load_settings().of_collection(collection).sources:
        with outcome.carry_on():
            crawl(collection)
    outcome.raise_failures()
