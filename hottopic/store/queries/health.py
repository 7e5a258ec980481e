"""Whether a collection is keeping up."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Select, func, select

from hottopic.store.analyses.days import list_days
from hottopic.store.analyses.tables import days
from hottopic.store.collections import Collection
from hottopic.store.crawls.gaps import Gap, list_gaps
from hottopic.store.crawls.progress import Crawl, list_crawls
from hottopic.store.deliveries.failures import list_failed_deliveries
from hottopic.store.posts.tables import import_skips, imports
from hottopic.store.tables import collections

LONGEST_WAIT_FOR_ANALYSIS = timedelta(hours=2)  # the schedule runs it every hour
LONGEST_WAIT_FOR_CRAWL = timedelta(hours=26)  # some users crawl once a day
RECENT_GAPS = 5


@dataclass(frozen=True)
class Health:
    collection: str
    timezone: str
    method: str
    posts: int
    first_day: date | None
    last_day: date | None
    days_waiting: int
    skipped_rows: int
    last_run_at: datetime | None
    crawls: list[Crawl]
    gaps: list[Gap]
    problems: list[str]


def check_health(connection: Connection, collection: Collection) -> Health:
    stored = connection.execute(_select_totals(collection)).one()
    waiting = sum(state.is_stale for state in list_days(connection, collection))
    crawls = list_crawls(connection, collection)

    problems = [f"The last run failed: {stored.last_error}"] if stored.last_error else []
    if waiting and is_overdue(stored.last_run_at, LONGEST_WAIT_FOR_ANALYSIS):
        problems.append(
            f"Stale: {waiting:,} {'day is' if waiting == 1 else 'days are'} waiting for analysis."
        )
    problems += [problem for crawl in crawls for problem in _find_problems(crawl)]
    failed = list_failed_deliveries(connection, collection)
    problems += [f"The last {kind} failed: {error}" for kind, error in failed.items()]
    return Health(
        collection=collection.name,
        timezone=collection.timezone,
        method=collection.method,
        posts=stored.posts,
        first_day=stored.first_day,
        last_day=stored.last_day,
        days_waiting=waiting,
        skipped_rows=stored.skipped_rows,
        last_run_at=stored.last_run_at,
        crawls=crawls,
        gaps=list_gaps(connection, collection)[-RECENT_GAPS:],
        problems=problems,
    )


def _select_totals(collection: Collection) -> Select[*tuple[Any, ...]]:
    key = collection.collection_id
    skipped = select(func.count()).where(
        imports.c.collection_id == key, import_skips.c.import_id == imports.c.import_id
    )
    return (
        select(
            collections.c.last_run_at,
            collections.c.last_error,
            func.min(days.c.day).label("first_day"),
            func.max(days.c.day).label("last_day"),
            func.coalesce(func.sum(days.c.posts).filter(~days.c.is_pruned), 0).label("posts"),
            skipped.scalar_subquery().label("skipped_rows"),
        )
        .outerjoin_from(collections, days, days.c.collection_id == key)
        .where(collections.c.collection_id == key)
        .group_by(collections.c.collection_id)
    )


def _find_problems(crawl: Crawl) -> Iterator[str]:
    if crawl.error:
        yield f"{crawl.source} is failing: {crawl.error}"
    elif crawl.is_stalled:
        yield f"{crawl.source} has stalled: its server gave no recent posts. If that lasts, try another url."
    elif is_overdue(crawl.crawled_at or crawl.attempted_at, LONGEST_WAIT_FOR_CRAWL):
        yield f"Stale: {crawl.source} has not been crawled for over a day."
    if crawl.lookup_error:
        yield f"{crawl.source} cannot look up counts and labels: {crawl.lookup_error}"


def is_overdue(last_time: datetime | None, longest_wait: timedelta) -> bool:
    return last_time is None or datetime.now(UTC) - last_time > longest_wait
