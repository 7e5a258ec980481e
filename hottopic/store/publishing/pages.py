"""Which pages are up to date, and what each was written with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import date
from itertools import starmap
from typing import Any

from sqlalchemy import Connection, Select, delete, func, or_, select, update
from sqlalchemy.dialects.postgresql import insert

from hottopic.store.analyses.tables import analyses, days, of_day, shown_analyses
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.publishing.tables import pages
from hottopic.store.tables import collections, row_version


@dataclass(frozen=True)
class Page:
    day: date
    analysis_id: int
    row_version: str  # of the analysis, when the page was listed
    is_in_progress: bool
    is_stale: bool
    posts: int


@dataclass(frozen=True)
class DayPage:
    """What a day's page was written with."""

    story_ids: list[int]  # whose pages it links to
    named_stories: list[int]  # those that it calls by the story's name, which other days can change
    neighbours: list[date | None] | None  # the previous and the next day
    silences: list[list[str]] | None


def lock_pages(connection: Connection) -> None:
    """Become the only writer of pages until the transaction ends. All collections share one index page."""
    connection.execute(select(func.pg_advisory_xact_lock(func.hashtext("hottopic pages"))))


def list_pages(connection: Connection, collection: Collection) -> list[Page]:
    """Return the page that each ranked day should have, the earliest first."""
    return list(starmap(Page, connection.execute(_select_pages(collection).order_by(analyses.c.day))))


def _select_pages(collection: Collection) -> Select[*tuple[Any, ...]]:
    is_in_progress = analyses.c.day >= collection.today()
    is_stale = or_(
        analyses.c.published_at.is_(None),
        pages.c.analysis_id.is_distinct_from(analyses.c.analysis_id),
        pages.c.is_in_progress != is_in_progress,
    )
    return (
        select(
            *analyses.c["day", "analysis_id"],
            row_version(analyses),
            is_in_progress,
            is_stale.label("is_stale"),
        )
        .add_columns(days.c.posts)
        .select_from(shown_analyses.outerjoin(pages, of_day(pages, collection, analyses.c.day)))
        .where(analyses.c.collection_id == collection.collection_id, analyses.c.ranked_at.is_not(None))
    )


def list_day_pages(connection: Connection, collection: Collection) -> dict[date, DayPage]:
    found = select(pages.c.day, *(pages.c[field.name] for field in fields(DayPage)))
    rows = connection.execute(found.where(pages.c.collection_id == collection.collection_id))
    return {row.day: DayPage(*row[1:]) for row in rows}


def read_silences(
    connection: Connection, collection: Collection, wanted: Iterable[date]
) -> dict[date, list[Any]]:
    """Return the silences that the days' pages announce, except where they must be found anew.

    Those of a pruned day always stand, since its posts are gone.
    """
    found = _select_pages(collection).add_columns(pages.c.silences, days.c.is_pruned)
    rows = connection.execute(found.where(is_among(analyses.c.day, wanted)))
    return {
        row.day: row.silences
        for row in rows
        if row.silences is not None and (row.is_pruned or not row.is_stale)
    }


def list_artifact_keys(connection: Connection) -> list[tuple[str, str, date]]:
    """Return the collection's name, its artifact tag and the day of every published page."""
    found = select(*collections.c["name", "artifact_tag"], pages.c.day).join_from(
        collections, pages, pages.c.collection_id == collections.c.collection_id
    )
    return [(row.name, row.artifact_tag, row.day) for row in connection.execute(found)]


def save_day_pages(
    connection: Connection, collection: Collection, written: Sequence[tuple[Page, DayPage, str]]
) -> None:
    """Record what each page was written with, and its entry: its row in the list of days."""
    rows = [
        vars(content)
        | {"day": page.day, "analysis_id": page.analysis_id, "is_in_progress": page.is_in_progress}
        | {"entry": entry}
        for page, content, entry in written
    ]
    if rows:
        added = insert(pages).values(collection_id=collection.collection_id)
        replaced = {name: added.excluded[name] for name in rows[0]}
        connection.execute(added.on_conflict_do_update(pages.primary_key, set_=replaced), rows)


def save_neighbours(
    connection: Connection, collection: Collection, day: date, neighbours: list[date | None]
) -> None:
    connection.execute(update(pages).where(of_day(pages, collection, day)).values(neighbours=neighbours))


def list_day_entries(connection: Connection, collection: Collection, days: Iterable[date]) -> list[str]:
    """Return the entries of these days, the latest first."""
    found = select(pages.c.entry).where(pages.c.collection_id == collection.collection_id)
    return list(connection.scalars(found.where(is_among(pages.c.day, days)).order_by(pages.c.day.desc())))


def mark_published(connection: Connection, published: Iterable[Page]) -> None:
    """Record that the pages are up to date, except those whose analysis has changed since it was listed.

    One that is locked is about to change. Passing it over also rules out a deadlock with a run.
    """
    versions = {page.analysis_id: page.row_version for page in published}
    locked = select(analyses.c.analysis_id, row_version(analyses)).where(
        is_among(analyses.c.analysis_id, versions)
    )
    rows = connection.execute(locked.with_for_update(key_share=True, skip_locked=True))
    unchanged = [analysis_id for analysis_id, version in rows if version == versions[analysis_id]]
    is_unchanged = is_among(analyses.c.analysis_id, unchanged)
    connection.execute(update(analyses).where(is_unchanged).values(published_at=func.now()))


def mark_withdrawn(connection: Connection, collection: Collection, day: date) -> None:
    connection.execute(delete(pages).where(of_day(pages, collection, day)))


def read_artifact_tag(connection: Connection, collection: Collection) -> str:
    tag = select(collections.c.artifact_tag).where(collections.c.collection_id == collection.collection_id)
    return str(connection.execute(tag).scalar_one())
