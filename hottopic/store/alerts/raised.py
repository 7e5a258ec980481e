"""Saving and reading alerts, and recording who has had them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, column, func, select, table, update
from sqlalchemy.dialects.postgresql import insert

from hottopic.store.alerts.tables import raised_alerts, sent_alerts
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.corrections.tables import story_corrections
from hottopic.store.database import transaction
from hottopic.store.posts.tables import stored_posts

ALERTS_VIEW = table("alerts", column("alert_id"), column("story_id"), column("name"))
HIDDEN = "hidden"


def lock_alerts(connection: Connection, collection: Collection) -> None:
    """Be the collection's only check until the transaction ends, so that two at once raise one alert."""
    connection.execute(
        select(func.pg_advisory_xact_lock(func.hashtext("hottopic alerts"), collection.collection_id))
    )


def load_alerts(connection: Connection, collection: Collection, since: datetime) -> list[dict[str, Any]]:
    """Return the alerts that a check must remember. Those of hidden stories count as held."""
    held = case((story_corrections.c.kind == "hide", HIDDEN), else_=raised_alerts.c.held)
    recent = (
        select(*(held.label("held") if column.name == "held" else column for column in raised_alerts.c))
        .outerjoin(story_corrections, story_corrections.c.correction_id == raised_alerts.c.correction_id)
        .where(raised_alerts.c.collection_id == collection.collection_id, raised_alerts.c.at > since)
    )
    return [row._asdict() for row in connection.execute(recent)]


def save_alert(
    connection: Connection, collection: Collection, alert: dict[str, Any], correction_id: int | None
) -> None:
    row = alert | {"collection_id": collection.collection_id, "correction_id": correction_id}
    connection.execute(insert(raised_alerts).values(row))


def list_alerts_near(
    connection: Connection, collection: Collection, first: date, last: date
) -> Sequence[Row[Any]]:
    """Return the alerts that may hold posts of these days, as they were raised and with the hidden ones."""
    found = select(raised_alerts).where(may_hold_days(collection, first, last))
    return connection.execute(found.order_by(raised_alerts.c.at)).all()


def may_hold_days(collection: Collection, first: date, last: date) -> ColumnElement[bool]:
    """Whether an alert was raised near enough to these days, in any time zone, to hold posts of them."""
    is_near = raised_alerts.c.at.between(first - timedelta(2), last + timedelta(3))
    return (raised_alerts.c.collection_id == collection.collection_id) & is_near


def set_correction(connection: Connection, alert_id: int, correction_id: int | None) -> None:
    connection.execute(update(raised_alerts).filter_by(alert_id=alert_id).values(correction_id=correction_id))


def list_alerts(
    connection: Connection,
    collection: Collection,
    start: datetime | None = None,
    end: datetime | None = None,
    limit: int | None = None,
) -> Sequence[Row[Any]]:
    """Return the latest alerts in the span as corrected, with their `story_id`, the earliest first."""
    found = (
        select(*(each for each in raised_alerts.c if each.name != "name"), *ALERTS_VIEW.c["name", "story_id"])
        .select_from(raised_alerts)
        .join(ALERTS_VIEW, ALERTS_VIEW.c.alert_id == raised_alerts.c.alert_id)
        .where(raised_alerts.c.collection_id == collection.collection_id)
    )
    if start:
        found = found.where(raised_alerts.c.at >= start)
    if end:
        found = found.where(raised_alerts.c.at < end)
    latest_first = found.order_by(raised_alerts.c.at.desc(), raised_alerts.c.alert_id.desc()).limit(limit)
    return connection.execute(latest_first).all()[::-1]


def read_post_ids(connection: Connection, keys: list[int]) -> dict[int, str]:
    found = select(stored_posts.c.post_key, stored_posts.c.id).where(is_among(stored_posts.c.post_key, keys))
    return {post.post_key: post.id for post in connection.execute(found)}


@contextmanager
def claim_alert(alert_id: int, target: str) -> Iterator[bool]:
    """Yield whether the target lacks the alert. It counts as sent unless the block raises."""
    claim = insert(sent_alerts).values(alert_id=alert_id, target=target).on_conflict_do_nothing()
    with transaction() as connection:
        yield connection.scalar(claim.returning(sent_alerts.c.alert_id)) is not None
