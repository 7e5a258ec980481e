"""Whether a collection is keeping up."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from sqlalchemy import Connection

from hottopic.store.analyses.days import list_days
from hottopic.store.collections import Collection
from hottopic.store.crawls.cursors import Crawl, list_crawls
from hottopic.store.crawls.gaps import Gap, list_gaps
from hottopic.store.database import query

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
    stored = query(
        connection,
        """select last_run_at, last_error, d.*,
                  (select count(*) from skipped_rows where collection = c.name) as skipped_rows
           from collections c cross join lateral (
               select min(day) as first_day, max(day) as last_day,
                      coalesce(sum(posts) filter (where not is_pruned), 0) as posts
               from days where days.collection_id = c.collection_id) d
           where collection_id = :collection_id""",
        collection_id=collection.collection_id,
    ).one()
    waiting = sum(state.is_stale for state in list_days(connection, collection))
    crawls = list_crawls(connection, collection)

    problems = [f"The last run failed: {stored.last_error}"] if stored.last_error else []
    if waiting and is_overdue(stored.last_run_at, LONGEST_WAIT_FOR_ANALYSIS):
        problems.append(f"Stale: {waiting} days are waiting for analysis.")
    for crawl in crawls:
        if crawl.error:
            problems.append(f"{crawl.source} is failing: {crawl.error}")
        elif is_overdue(crawl.crawled_at, LONGEST_WAIT_FOR_CRAWL):
            problems.append(f"Stale: {crawl.source} has not been crawled for over a day.")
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


def is_overdue(last_time: datetime | None, longest_wait: timedelta) -> bool:
    return last_time is None or datetime.now(UTC) - last_time > longest_wait
