"""Which pages are up to date, and what their indexes list."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import starmap
from typing import Any

from sqlalchemy import Connection, Row

from hottopic.report.content import TOP
from hottopic.store.collections import Collection
from hottopic.store.database import query

TITLES_IN_INDEX = 3


@dataclass(frozen=True)
class Page:
    day: date
    analysis_id: int
    row_version: str  # of the analysis; any write to it changes this, even of null over null
    is_in_progress: bool
    is_stale: bool


def lock_pages(connection: Connection) -> None:
    """Become the only writer of pages, of any collection, since they share an index."""
    query(connection, "select pg_advisory_xact_lock(hashtext('hottopic pages'))")


def list_pages(connection: Connection, collection: Collection) -> list[Page]:
    """Return the page that each ranked day should have, the earliest first."""
    rows = query(
        connection,
        """select day, a.analysis_id, a.xmin::text, day >= :today, a.published_at isnull
                  or (p.analysis_id, p.is_in_progress) is distinct from (a.analysis_id, day >= :today)
           from analyses a join days using (collection_id, day, method)
           left join pages p using (collection_id, day)
           where collection_id = :collection_id and a.ranked_at notnull order by day""",
        collection_id=collection.collection_id,
        today=collection.today(),
    )
    return list(starmap(Page, rows))


def list_published_days(connection: Connection, collection: Collection) -> set[date]:
    rows = query(connection, "select day from pages where collection_id = :key", key=collection.collection_id)
    return set(rows.scalars())


def mark_published(connection: Connection, collection: Collection, page: Page) -> None:
    """Record the page. If its analysis has changed since it was listed, it stays to be written again."""
    query(
        connection,
        """with unchanged as (
               update analyses set published_at = now()
               where analysis_id = :analysis_id and xmin::text = :row_version)
           insert into pages values (:collection_id, :day, :analysis_id, :is_in_progress)
           on conflict (collection_id, day) do update set
               analysis_id = excluded.analysis_id, is_in_progress = excluded.is_in_progress""",
        collection_id=collection.collection_id,
        **vars(page),
    )


def mark_withdrawn(connection: Connection, collection: Collection, day: date) -> None:
    query(
        connection,
        "delete from pages where collection_id = :collection_id and day = :day",
        collection_id=collection.collection_id,
        day=day,
    )


def read_artifact_tag(connection: Connection, collection: Collection) -> str:
    tag = query(connection, "select artifact_tag from collections where name = :name", name=collection.name)
    return str(tag.scalar_one())


def index_days(connection: Connection, collection: Collection) -> Sequence[Row[Any]]:
    return query(
        connection,
        f"""select day, d.posts, day >= :today as is_in_progress, array(
                select title from topics t
                where t.analysis_id = a.analysis_id and rank <= {TITLES_IN_INDEX} and is_hot order by rank
            ) as titles
            from current_analyses a join days d using (collection_id, day)
            where collection_id = :collection_id and ranked_at notnull order by day desc""",
        collection_id=collection.collection_id,
        today=collection.today(),
    ).all()


def index_stories(connection: Connection, collection: Collection) -> Sequence[Row[Any]]:
    return query(
        connection,
        f"""select story_id, (array_agg(title order by day desc))[1] as title, sum(posts) as posts,
                   array_agg(day order by day) as days, array_agg(rank order by day) as ranks
            from current_analyses a cross join lateral (
                select * from topics t where t.analysis_id = a.analysis_id and rank <= {TOP} order by rank) t
            where collection_id = :collection_id and is_hot and story_id notnull
            group by story_id order by max(day) desc, (array_agg(rank order by day desc))[1]""",
        collection_id=collection.collection_id,
    ).all()
