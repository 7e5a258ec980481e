"""Spans of time in which a source's posts are missing."""

from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, timedelta

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from hottopic.store.collections import Collection
from hottopic.store.crawls.local_days import find_day, find_start
from hottopic.store.crawls.tables import crawl_gaps
from hottopic.store.publishing.staleness import mark_pages_stale

COLUMNS = crawl_gaps.c["source", "starts_at", "ends_at", "reason"]


@dataclass(frozen=True)
class Gap:
    source: str
    starts_at: datetime
    ends_at: datetime
    reason: str


def list_gaps(connection: Connection, collection: Collection, day: date | None = None) -> list[Gap]:
    """Return the gaps that touch the day, or all of them, the earliest first."""
    found = select(*COLUMNS).where(crawl_gaps.c.collection_id == collection.collection_id)
    if day:
        found = found.where(
            crawl_gaps.c.starts_at < find_start(collection, day + timedelta(1)),
            crawl_gaps.c.ends_at > find_start(collection, day),
        )
    return [Gap(*row) for row in connection.execute(found.order_by("starts_at", "source"))]


def record_gap(connection: Connection, collection: Collection, gap: Gap) -> None:
    """Store the gap, joined to those of the same source and reason that it meets."""
    met = [gap, *_take_gaps(connection, collection, gap, crawl_gaps.c.reason == gap.reason)]
    joined = replace(gap, starts_at=min(g.starts_at for g in met), ends_at=max(g.ends_at for g in met))
    _add_gap(connection, collection, joined)
    _mark_days_stale(connection, collection, joined)


def close_gaps(
    connection: Connection, collection: Collection, source: str, starts_at: datetime, ends_at: datetime
) -> None:
    """Cut a span out of the source's gaps, because its posts are not missing after all."""
    for gap in _take_gaps(connection, collection, Gap(source, starts_at, ends_at, "")):
        _add_gap(connection, collection, replace(gap, ends_at=min(gap.ends_at, starts_at)))
        _add_gap(connection, collection, replace(gap, starts_at=max(gap.starts_at, ends_at)))
        _mark_days_stale(connection, collection, gap)


def _take_gaps(
    connection: Connection, collection: Collection, span: Gap, *conditions: ColumnElement[bool]
) -> list[Gap]:
    """Delete and return the gaps of the span's source that overlap or touch it."""
    taken = delete(crawl_gaps).where(
        crawl_gaps.c.collection_id == collection.collection_id,
        crawl_gaps.c.source == span.source,
        crawl_gaps.c.starts_at <= span.ends_at,
        crawl_gaps.c.ends_at >= span.starts_at,
        *conditions,
    )
    return [Gap(*row) for row in connection.execute(taken.returning(*COLUMNS))]


def _add_gap(connection: Connection, collection: Collection, gap: Gap) -> None:
    if gap.starts_at < gap.ends_at:
        connection.execute(insert(crawl_gaps).values(collection_id=collection.collection_id, **asdict(gap)))


def _mark_days_stale(connection: Connection, collection: Collection, gap: Gap) -> None:
    last = find_day(collection, gap.ends_at - timedelta.resolution)  # a gap does not include its end
    mark_pages_stale(connection, collection, find_day(collection, gap.starts_at), last)
