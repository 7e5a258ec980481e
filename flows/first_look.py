"""A first ranking while the first crawl still has most of its work before it."""

from contextlib import suppress

from prefect import flow

from hottopic.config.choices import Choices
from hottopic.errors import HottopicError
from hottopic.flows.analyse import catch_up
from hottopic.tasks.crawl import list_slow_starters, read_latest_hour


@flow(flow_run_name="latest hour of {collection}")
def first_look(collection: str, sources: list[str], choices: Choices | None = None) -> bool:
    """Read and rank the sources' latest hour. Returns whether that gave a ranking."""
    if not sum(read_latest_hour(collection, source) for source in sources):
        return False
    with suppress(HottopicError):  # a method may refuse so few posts; the full run reports what still fails
        catch_up(collection, choices)
        return True
    return False


def rank_latest_hour_if_new(collection: str, choices: Choices) -> bool:
    """Start the flow only before a collection's first crawl, and only if that crawl will be slow."""
    sources = list_slow_starters(collection)
    return bool(sources) and first_look(collection, sources, choices)
