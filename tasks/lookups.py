"""Looking ranked posts up again on their platforms, for counts, handles, labels and deletions."""

import logging
from typing import TYPE_CHECKING

from hottopic.errors import HottopicError
from hottopic.sources import build_valid_sources
from hottopic.sources.client.retries import PostponedError
from hottopic.sources.visit import Visit, open_visit
from hottopic.store.collections import find_collection
from hottopic.store.crawls.progress import list_crawls, record_lookup
from hottopic.store.crawls.quotes import request_ranking, sum_versions, withhold_quotes
from hottopic.store.database import transaction
from hottopic.tasks.crawl import load_secret
from hottopic.tasks.policy import retried_task

if TYPE_CHECKING:
    from hottopic.sources.source import Source

logger = logging.getLogger(__name__)


def list_lookups(collection: str) -> dict[str, "Source"]:
    """Return the sources that can look posts up, by name: the first for each address."""
    first: dict[str, tuple[str, Source]] = {}
    for name, source in build_valid_sources(collection).items():
        if source.lookup_url:
            first.setdefault(source.lookup_url, (name, source))
    return dict(first.values())


@retried_task
def look_up_posts(collection: str, is_first_round: bool) -> bool:
    """Run one round of lookups. Returns whether some day has to be ranked again."""
    has_changes = False
    for name, source in list_lookups(collection).items():
        with open_visit(collection, name, work="lookups") as visit:
            before = visit.store.call(sum_versions)
            look_up(visit, source, is_first_round)
            has_changes |= visit.store.call(sum_versions) != before
    return has_changes


def look_up(visit: Visit, source: "Source", is_first_round: bool) -> None:
    """The ranking stands without a lookup, so a failure is recorded and left for the next run."""
    state = next((crawl for crawl in visit.store.call(list_crawls) if crawl.source == visit.name), None)
    if state and state.error and not source.checks_quotes:
        return  # its server has just failed
    if state and state.lookup_error and not is_first_round:
        return
    try:
        visit.token = source.find_token(load_secret)
        source.look_up(visit, is_first_round)
    except HottopicError as error:
        logger.warning("%s: cannot look up counts and labels: %s", visit.name, error)
        # Counts can wait for a rate limit. Unchecked quotes are withheld, which `status` must tell.
        if source.checks_quotes or not isinstance(error, PostponedError):
            visit.store.call(record_lookup, visit.name, str(error))
        return
    if state and state.lookup_error:
        with visit.store.atomically():
            visit.store.call(record_lookup, visit.name, None)
            if source.checks_quotes:
                visit.store.call(request_ranking)


@retried_task
def withhold_unchecked_quotes(collection: str) -> None:
    for platform in {source.type for source in list_lookups(collection).values() if source.checks_quotes}:
        with transaction() as connection:
            withhold_quotes(connection, find_collection(connection, collection), platform)


def find_unquotable(collection: str, post_ids: list[str]) -> set[str]:
    """Look stored posts up before quoting them outside a ranking. Returns those that must not be quoted."""
    barred: set[str] = set()
    for name, source in list_lookups(collection).items():
        if source.checks_quotes:
            with open_visit(collection, name, work="spot checks") as visit:
                barred |= source.find_unquotable(visit, post_ids)
    return barred
