"""Fetch what is new from each of a collection's sources."""

from prefect import flow

from hottopic.flows.outcome import Outcome
from hottopic.tasks.crawl import crawl_source, prepare_sources


@flow(flow_run_name="crawl {collection}")
def crawl(collection: str) -> None:
    """Crawl the collection's sources. One that fails does not stop the others."""
    outcome = Outcome()
    for source in prepare_sources(collection):
        with outcome.carry_on(source):
            crawl_source(collection, source)
    outcome.raise_failures()
