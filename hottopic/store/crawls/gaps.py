"""Spans of time in which a source's posts are missing for good."""

from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import Connection

from hottopic.store.collections import Collection
from hottopic.store.database import query

TOUCHES_DAY = (
    """(starts_at at time zone :timezone) < {day} + 1 and (ends_at at time zone :timezone) > {day}"""
)


@dataclass(frozen=True)
class Gap:
    source: str
    starts_at: datetime
    ends_at: datetime
    reason: str


def record_gap(connection: Connection, collection: Collection, gap: Gap) -> None:
    """Store the gap, joined to those that it meets, and have the pages of its days written again."""
    query(
        connection,
        f"""with met as (
                delete from crawl_gaps
                where (collection_id, source, reason) = (:collection_id, :source, :reason)
                  and starts_at <= :ends_at and ends_at >= :starts_at
                returning starts_at, ends_at),
            joined as (
                insert into crawl_gaps
                select :collection_id, :source, least(min(starts_at), :starts_at),
                       greatest(max(ends_at), :ends_at), :reason
                from met returning starts_at, ends_at)
            update analyses set published_at = null from joined
            where collection_id = :collection_id and {TOUCHES_DAY.format(day="day")}""",
        collection_id=collection.collection_id,
        timezone=collection.timezone,
        **vars(gap),
    )


def list_gaps(connection: Connection, collection: Collection, day: date | None = None) -> list[Gap]:
    """Return the gaps that touch the day, or all of them, the earliest first."""
    touches_day = TOUCHES_DAY.format(day="cast(:day as date)")
    rows = query(
        connection,
        f"""select source, starts_at, ends_at, reason from crawl_gaps
            where collection_id = :collection_id and coalesce({touches_day}, true)
            order by starts_at, source""",
        collection_id=collection.collection_id,
        timezone=collection.timezone,
        day=day,
    )
    return [Gap(**row) for row in rows.mappings()]
