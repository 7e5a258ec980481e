"""A collection's ranked days, and what is known of each as a whole."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Date,
    Select,
    exists,
    func,
    literal,
    select,
    text,
    true,
    union,
)
from sqlalchemy.dialects.postgresql import ARRAY

from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.errors import HottopicError
from hottopic.store.analyses.latest import find_latest_day
from hottopic.store.analyses.tables import analyses, day_terms, days, of_day, post_densities, topics
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.database import query
from hottopic.store.posts.tables import stored_posts
from hottopic.store.queries.clauses import AnyRow
from hottopic.store.tables import Moment


def list_ranked_days(
    connection: Connection, collection: Collection, first: date, last: date
) -> Sequence[AnyRow]:
    """Return `analysis_id, day, method, posts, authors, is_pruned, is_linked` of those days, in order."""
    ranked = _select_ranked(collection, None).where(days.c.day.between(first, last))
    return connection.execute(ranked.order_by(days.c.day)).all()


def find_ranked_day(
    connection: Connection, collection: Collection, day: date | None, method: str | None = None
) -> AnyRow:
    """Return a row as `list_ranked_days` does, or say in an error which days are ranked.

    Parameters
    ----------
    connection : a transaction.
    collection : whose day it is.
    day : by default the last finished day that has posts, or else the one in progress.
    method : by default the day's current one.
    """
    ranked = _select_ranked(collection, method)
    if day:
        choices = [ranked.where(days.c.day == day)]
    else:
        today, with_posts = collection.today(), ranked.where(days.c.posts > 0)
        choices = [with_posts.where(days.c.day >= today).order_by(days.c.day)]
        if latest := find_latest_day(connection, collection, today - timedelta(1)):
            choices.insert(0, with_posts.where(days.c.day <= latest).order_by(days.c.day.desc()))
    for choice in choices:
        if found := connection.execute(choice.limit(1)).first():
            return found
    raise refuse_days(connection, collection, f" for {day}" if day else "", method)


def refuse_days(
    connection: Connection, collection: Collection, asked: str, method: str | None = None
) -> HottopicError:
    """Return the error for days that have no ranking. `asked` names them, as " for 2025-03-31"."""
    span = _select_ranked(collection, method).with_only_columns(func.min(days.c.day), func.max(days.c.day))
    first, last = connection.execute(span).one()
    advice = f"It has rankings from {first} to {last}." if asked and first else "Make one with: hottopic run"
    return HottopicError(
        f"{collection.name!r} has no ranking{asked}{f' by {method}' if method else ''}. {advice}"
    )


def _select_ranked(collection: Collection, method: str | None) -> Select[*tuple[Any, ...]]:
    return (
        select(*analyses.c["analysis_id", "day", "method", "authors"], *days.c["posts", "is_pruned"])
        .add_columns(analyses.c.linked_at.is_not(None).label("is_linked"))
        .join_from(analyses, days, of_day(days, collection, analyses.c.day))
        .where(analyses.c.method == (method or days.c.method))
        .where(analyses.c.collection_id == collection.collection_id, analyses.c.ranked_at.is_not(None))
    )


def read_totals(
    connection: Connection, collection: Collection, analysis_ids: Iterable[int]
) -> dict[date, AnyRow]:
    """Return by day: `posts, history_days, posts_in_topics, all_topics, hot_topics, has_graph`."""
    day, is_its = analyses.c.day, topics.c.analysis_id == analyses.c.analysis_id
    # `days` also counts the posts that came after the ranking, so it serves only where the terms are gone.
    posts = (select(table.c.posts).where(of_day(table, collection, day)) for table in (day_terms, days))
    history_days = select(func.count()).where(
        days.c.collection_id == collection.collection_id,
        days.c.day.between(day - literal(HISTORY_DAYS), day - literal(1)),
        days.c.posts > 0,
    )
    of_topics = (
        select(
            func.coalesce(func.sum(topics.c.posts), 0).label("posts_in_topics"),
            func.count().label("all_topics"),
            func.count().filter(topics.c.is_hot).label("hot_topics"),
        )
        .where(is_its)
        .lateral()
    )
    totals = select(
        day,
        func.coalesce(*(each.scalar_subquery() for each in posts)).label("posts"),
        history_days.scalar_subquery().label("history_days"),
        of_topics,
        exists().where(post_densities.c.analysis_id == analyses.c.analysis_id).label("has_graph"),
    ).join_from(analyses, of_topics, true())
    return {
        row.day: row
        for row in connection.execute(totals.where(is_among(analyses.c.analysis_id, analysis_ids)))
    }


def bin_by_hour(start: datetime | ColumnElement[datetime]) -> ColumnElement[datetime]:
    """Return the start of each post's hour. They count from `start`, for zones such as UTC+5:30."""
    return func.date_bin(text("'1 hour'"), stored_posts.c.created_at, start).label("hour")


def list_hours(
    connection: Connection, collection: Collection, starts: Mapping[date, datetime]
) -> Sequence[AnyRow]:
    """Return `day, hour, posts, first_at, last_at` of each hour that has posts, given the days' starts."""
    arrays = literal(list(starts), ARRAY(Date)), literal(list(starts.values()), ARRAY(Moment))
    wanted = func.unnest(*arrays).table_valued("day", "start").render_derived()
    at = stored_posts.c.created_at
    hours = (
        select(bin_by_hour(wanted.c.start), func.count(), func.min(at), func.max(at))
        .where(of_day(stored_posts, collection, wanted.c.day), ~stored_posts.c.is_date_only)
        .group_by("hour")
        .lateral()
    )
    found = select(wanted.c.day, hours).join_from(wanted, hours, true()).order_by(hours.c.hour)
    # The index goes by time and the table does not, so a bitmap scan reads it much faster.
    query(connection, "set local enable_indexscan = off")
    rows = connection.execute(found).all()
    query(connection, "set local enable_indexscan = default")
    return rows


def sample_decision_graph(
    connection: Connection, analysis_id: int, peaks: int, others: int
) -> list[tuple[float, float]]:
    """Return (rho, delta) of the `peaks` likeliest centres, and of an even sample of `others` posts."""
    rho, delta = post_densities.c["rho", "delta"]
    points = select(rho, delta).where(
        post_densities.c.analysis_id == analysis_id, rho + delta > 0, rho + delta < float("inf")
    )
    sample = union(
        points.order_by((rho * delta).desc()).limit(peaks),
        points.order_by(func.hashint8(post_densities.c.post_key)).limit(others),
    )
    return [(row.rho, row.delta) for row in connection.execute(sample.order_by("rho", "delta"))]
