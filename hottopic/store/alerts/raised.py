"""Saving and reading alerts, and recording who has had them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, fields
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, column, func, select, table
from sqlalchemy.dialects.postgresql import insert

from hottopic.alert import Alert
from hottopic.store.alerts.tables import raised_alerts, sent_alerts
from hottopic.store.collections import Collection
from hottopic.store.database import transaction
from hottopic.store.posts.tables import is_among, stored_posts

ALERTS_VIEW = table("alerts", column("alert_id"), column("story_id"))


def lock_alerts(connection: Connection, collection: Collection) -> None:
    """Be the collection's only check until the transaction ends, so that two at once raise one alert."""
    connection.execute(
        select(func.pg_advisory_xact_lock(func.hashtext("hottopic alerts"), collection.collection_id))
    )


def load_alerts(connection: Connection, collection: Collection, since: datetime) -> list[Alert]:
    columns = [raised_alerts.c[field.name] for field in fields(Alert)]
    recent = select(*columns).where(raised_alerts.c.collection_id == collection.collection_id)
    return [Alert(*row) for row in connection.execute(recent.where(raised_alerts.c.at > since))]


def save_alert(connection: Connection, collection: Collection, alert: Alert) -> None:
    connection.execute(insert(raised_alerts).values(collection_id=collection.collection_id, **asdict(alert)))


def list_alerts(
    connection: Connection,
    collection: Collection,
    start: datetime | None = None,
    end: datetime | None = None,
    limit: int | None = None,
) -> Sequence[Row[Any]]:
    """Return the latest alerts in the span with their `story_id`, the earliest of them first."""
    found = (
        select(raised_alerts, ALERTS_VIEW.c.story_id)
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
