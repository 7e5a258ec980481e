"""Fetch what is new from each of a collection's sources."""

from prefect import flow
from prefect.states import State

from hottopic.config.settings import load_settings
from hottopic.flows.outcome import Outcome
from hottopic.flows.tracking import tracked
from hottopic.tasks.crawl import crawl_source, prepare_sources
from hottopic.tasks.summaries import show_crawls


@flow(flow_run_name="crawl {collection}")
@tracked()
def crawl(collection: str) -> State[None]:
    """Crawl the collection's sources. One that fails does not stop the others."""
    outcome = Outcome()
    crawl_sources(collection, outcome)
    return outcome.conclude()


def crawl_sources(collection: str, outcome: Outcome) -> None:
    if not load_settings().of_collection(collection).sources:
        return
    results = dict.fromkeys(prepare_sources(collection), "failed")
    for source in results:
        with outcome.carry_on(source):
            results[source] = str(crawl_source(collection, source).message)
            outcome.note(f"{source}: {results[source]}")
    show_crawls(results)
