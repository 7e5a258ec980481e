"""How far each source has read, and how its last crawl went."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from datetime import date, datetime, timedelta

from sqlalchemy import Connection, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert

from hottopic.store.collections import Collection
from hottopic.store.crawls.local_days import find_day, find_start
from hottopic.store.crawls.tables import crawls
from hottopic.store.publishing.staleness import mark_pages_stale

# Today's page is expected to trail the last crawl by this much, and then needs no notice.
USUAL_LAG = timedelta(hours=1)


@dataclass(frozen=True)
class Crawl:
    """The state of one source. The migrations explain the fields."""

    source: str
    crawled_at: datetime | None
    error: str | None
    attempted_at: datetime | None
    read_until: datetime | None
    is_stalled: bool
    lookup_error: str | None


@dataclass(frozen=True)
class Unread:
    """The source's posts from `read_until` on are not all stored yet."""

    source: str
    read_until: datetime


def list_crawls(connection: Connection, collection: Collection) -> list[Crawl]:
    columns = (crawls.c[field.name] for field in fields(Crawl))
    found = select(*columns).where(crawls.c.collection_id == collection.collection_id).order_by("source")
    return [Crawl(*row) for row in connection.execute(found)]


def list_unread(connection: Connection, collection: Collection, day: date) -> list[Unread]:
    """Return the sources that have not read to the end of the day, or that lag behind on the current day.

    Whenever the answer changes, the day's page is marked to be written again.
    """
    return [
        Unread(crawl.source, crawl.read_until)
        for crawl in list_crawls(connection, collection)
        if crawl.read_until and (days := _find_unread_days(collection, crawl)) and days[0] <= day <= days[1]
    ]


def begin_crawl(connection: Connection, collection: Collection, source: str, has_timeline: bool) -> None:
    """Note an attempt. A new source with a timeline has yet to read all that came since yesterday began."""
    start = find_start(collection, collection.today() - timedelta(1)) if has_timeline else None
    added = insert(crawls).values(
        collection_id=collection.collection_id, source=source, attempted_at=func.now(), read_until=start
    )
    with _keeping_notices_current(connection, collection):
        connection.execute(added.on_conflict_do_nothing())


def end_crawl(
    connection: Connection,
    collection: Collection,
    source: str,
    error: str | None,
    read_until: datetime | None = None,
    is_stalled: bool = False,
) -> None:
    """Record how a crawl ended. If `read_until` is not known, the stored one stays."""
    outcome: dict[str, object] = {"attempted_at": func.now(), "error": error, "is_stalled": is_stalled}
    outcome |= {} if error else {"crawled_at": func.now()}
    outcome |= {"read_until": read_until} if read_until else {}
    added = insert(crawls).values(collection_id=collection.collection_id, source=source, **outcome)
    with _keeping_notices_current(connection, collection):
        connection.execute(added.on_conflict_do_update(crawls.primary_key, set_=outcome))


def record_lookup(connection: Connection, collection: Collection, source: str, error: str | None) -> None:
    """Record how the last lookup of counts and labels went. A later crawl does not hide its failure."""
    of_source = (crawls.c.collection_id == collection.collection_id) & (crawls.c.source == source)
    connection.execute(update(crawls).where(of_source).values(lookup_error=error))


def forget_other_crawls(connection: Connection, collection: Collection, sources: list[str]) -> None:
    """Drop the state of sources that are no longer configured. Their cursors stay."""
    others = (crawls.c.collection_id == collection.collection_id) & crawls.c.source.not_in(sources)
    with _keeping_notices_current(connection, collection):
        connection.execute(delete(crawls).where(others))


def _find_unread_days(collection: Collection, crawl: Crawl) -> tuple[date, date] | None:
    """Return the first and the last day whose pages must say that the source has more to read."""
    if not crawl.read_until:
        return None
    first, today = find_day(collection, crawl.read_until), collection.today()
    is_lagging = first < today or crawl.read_until + USUAL_LAG < (crawl.attempted_at or crawl.read_until)
    return (first, today) if is_lagging or (crawl.is_stalled and first == today) else None


@contextmanager
def _keeping_notices_current(connection: Connection, collection: Collection) -> Iterator[None]:
    """Mark the pages stale on which the block changes what `list_unread` says."""

    def list_notices() -> set[tuple[str, datetime | None, tuple[date, date] | None]]:
        states = list_crawls(connection, collection)
        return {(crawl.source, crawl.read_until, _find_unread_days(collection, crawl)) for crawl in states}

    before = list_notices()
    yield
    for *_, days in before ^ list_notices():
        if days:
            mark_pages_stale(connection, collection, *days)
