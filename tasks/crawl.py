"""Getting a collection's sources into the database."""

import logging
from typing import cast

from prefect.blocks.system import Secret

from hottopic.errors import HottopicError
from hottopic.failures import explain_failure
from hottopic.sources import build_source, list_sources
from hottopic.sources.bluesky import Bluesky
from hottopic.sources.engagement import fetch_counts, find_counts_url
from hottopic.sources.visit import open_visit
from hottopic.store.collections import find_collection
from hottopic.store.crawls.progress import begin_crawl, end_crawl, forget_other_crawls
from hottopic.store.database import transaction
from hottopic.tasks.policy import retried_task

logger = logging.getLogger(__name__)


def load_secret(name: str) -> str:
    try:
        return str(cast(Secret[str], Secret.load(name)).get())
    except ValueError:
        raise HottopicError("Prefect has no Secret block by the name in token_block.") from None


def note_failure(collection: str, source: str, error: str) -> None:
    with transaction() as connection:
        end_crawl(connection, find_collection(connection, collection), source, error)


@retried_task
def prepare_sources(collection: str) -> list[str]:
    """Return the names of the configured sources."""
    names = list(list_sources(collection))
    with transaction() as connection:
        forget_other_crawls(connection, find_collection(connection, collection), names)
    return names


def read_source(collection: str, source: str) -> None:
    """Store what is new. The settings are read here, so that none of them becomes a task's parameter."""
    try:
        configured = build_source(list_sources(collection)[source])
        with open_visit(collection, source) as visit:
            visit.store.call(begin_crawl, source, configured.has_timeline)
            visit.token = configured.find_token(load_secret)
            configured.crawl(visit)
            visit.store.call(end_crawl, source, None, visit.read_until, visit.is_stalled)
    except Exception as error:
        note_failure(collection, source, explain_failure(error) or repr(error))
        raise
    logger.info("%s: %s new posts", source, f"{visit.new_posts:,}")
    if visit.unreadable:
        logger.warning("%s: skipped %s malformed records", source, f"{visit.unreadable:,}")


crawl_source = retried_task(read_source).with_options(name="crawl_source", task_run_name="crawl {source}")


@retried_task
def refresh_engagement(collection: str) -> bool:
    """Fetch Bluesky's counts for yesterday's leading topics, once a day. Returns whether to rank again.

    The ranking stands without them, so a failure is recorded and left for the next run to try again.
    """
    for name, written in list_sources(collection).items():
        try:
            source = build_source(written)
        except HottopicError:
            continue  # the crawl has reported it
        if isinstance(source, Bluesky) and (url := find_counts_url(source)):
            try:
                with open_visit(collection, name) as visit:
                    return fetch_counts(visit, url)
            except HottopicError as error:
                logger.warning("%s: no engagement counts: %s", name, error)
                note_failure(collection, name, f"No engagement counts: {error}")
                break
    return False
