"""Getting a collection's sources into the database."""

import logging
from datetime import timedelta
from typing import cast

from prefect.blocks.system import Secret
from prefect.states import Completed, State

from hottopic.errors import HottopicError
from hottopic.report.wording import count
from hottopic.sources import build_source, build_valid_sources, list_sources
from hottopic.sources.client.retries import PostponedError
from hottopic.sources.visit import Visit, open_visit
from hottopic.store.collections import find_collection
from hottopic.store.crawls.gaps import Gap, list_gaps
from hottopic.store.crawls.progress import begin_crawl, end_crawl, forget_other_crawls, list_crawls
from hottopic.store.database import transaction
from hottopic.store.queries.health import is_overdue
from hottopic.tasks.failures import describe_failure
from hottopic.tasks.policy import retried_task

LONGEST_POSTPONEMENT = timedelta(hours=3)

logger = logging.getLogger(__name__)


def load_secret(name: str) -> str:
    try:
        return str(cast(Secret[str], Secret.load(name)).get())
    except ValueError:
        raise HottopicError("Prefect has no Secret block by the name in token_block.") from None


@retried_task
def prepare_sources(collection: str) -> list[str]:
    """Return the names of the configured sources."""
    names = list(list_sources(collection))
    with transaction() as connection:
        forget_other_crawls(connection, find_collection(connection, collection), names)
    return names


def read_source(collection: str, source: str) -> State[None]:
    """Store what is new. The settings are read here, so that none of them becomes a task's parameter."""
    visit = None
    try:
        configured = build_source(list_sources(collection)[source])
        with open_visit(collection, source) as visit:
            visit.store.call(begin_crawl, source, configured.has_timeline)
            visit.token = configured.find_token(load_secret)
            known_gaps = visit.store.call(list_gaps)
            try:
                configured.crawl(visit)
            except PostponedError as error:
                return postpone(visit, error)
            visit.store.call(end_crawl, source, None, visit.read_until, visit.is_stalled)
            log_outcome(visit, [gap for gap in visit.store.call(list_gaps) if gap not in known_gaps])
    except Exception as error:
        with transaction() as connection:
            cause, read_until = describe_failure(error), visit.read_until if visit else None
            end_crawl(connection, find_collection(connection, collection), source, cause, read_until)
        raise
    reach = f", read up to {visit.spell_time(visit.read_until)}" if visit.read_until else ""
    return Completed(message=count(visit.new_posts, "new post") + reach)


def postpone(visit: Visit, error: PostponedError) -> State[None]:
    """Leave the rest to the next crawl, unless no crawl of the source has reached its end for too long."""
    state = next(crawl for crawl in visit.store.call(list_crawls) if crawl.source == visit.name)
    # A first crawl has no `crawled_at` to measure from, so once it has failed it stays failed.
    if is_overdue(state.crawled_at or (None if state.error else state.attempted_at), LONGEST_POSTPONEMENT):
        raise HottopicError(f"{error} Its rate limit keeps it from catching up.")
    logger.info("%s: %s The next crawl goes on from here.", visit.name, error)
    message = f"{count(visit.new_posts, 'new post')}, then a rate limit; the next crawl goes on"
    return Completed(name="Postponed", message=message)


crawl_source = retried_task(read_source).with_options(name="crawl_source", task_run_name="crawl {source}")


def log_outcome(visit: Visit, new_gaps: list[Gap]) -> None:
    logger.info("%s: %s new posts", visit.name, f"{visit.new_posts:,}")
    if visit.unreadable:
        logger.warning("%s: skipped %s malformed records", visit.name, f"{visit.unreadable:,}")
    for gap in new_gaps:
        span = map(visit.spell_time, (gap.starts_at, gap.ends_at))
        logger.warning("%s: posts are missing between %s and %s: %s", gap.source, *span, gap.reason)
    if visit.is_stalled and visit.read_until:
        logger.warning("%s: the server gave nothing after %s", visit.name, visit.spell_time(visit.read_until))


def list_slow_starters(collection: str) -> list[str]:
    """Return the sources with a slow first crawl, if the collection has never been crawled."""
    names = [name for name, source in build_valid_sources(collection).items() if source.has_first_look]
    with transaction() as connection:
        return [] if names and list_crawls(connection, find_collection(connection, collection)) else names


@retried_task
def read_latest_hour(collection: str, source: str) -> int:
    """Store a source's latest hour, and return how many posts it had. The full crawl reports failures."""
    configured = build_source(list_sources(collection)[source])
    with open_visit(collection, source) as visit:
        visit.is_first_look = True
        visit.store.call(begin_crawl, source, configured.has_timeline)
        logger.info("%s: reading the latest hour first", source)
        try:
            visit.token = configured.find_token(load_secret)
            configured.crawl(visit)
        except HottopicError as error:
            logger.info("%s: %s", source, error)
    return visit.new_posts
