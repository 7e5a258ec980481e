"""A first ranking while the first crawl still has most of its work before it."""

from prefect import flow

from hottopic.config.choices import Choices
from hottopic.flows.analyse import rank_and_publish
from hottopic.flows.outcome import Outcome
from hottopic.flows.tracking import tracked
from hottopic.tasks.crawl import list_slow_starters, read_latest_hour


@flow(flow_run_name="latest hour of {collection}")
@tracked()
def first_look(collection: str, sources: list[str], choices: Choices | None = None) -> bool:
    """Read and rank the sources' latest hour. Returns whether that gave a ranking."""
    if not sum(read_latest_hour(collection, source) for source in sources):
        return False
    outcome = Outcome()
    with outcome.carry_on():
        rank_and_publish(collection, choices or Choices(), outcome)
    return not outcome.causes  # a method may refuse so few posts; the full run reports what still fails


def rank_latest_hour_if_new(collection: str, choices: Choices) -> bool:
    """Start the flow only before a collection's first crawl, and only if that crawl will be slow."""
    sources = list_slow_starters(collection)
    return bool(sources) and first_look(collection, sources, choices)
