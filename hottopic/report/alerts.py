"""Alerts as they are shown: on a day's page, in a message and by `hottopic alerts`."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from hottopic.report.content import ShownAlert
from hottopic.report.listing import build, make_example
from hottopic.store.collections import Collection
from hottopic.store.queries.clauses import AnyRow
from hottopic.store.queries.topics import read_quotable_posts


def show_alert(alert: Mapping[str, Any], posts: Mapping[int, Mapping[str, Any]], zone: tzinfo) -> ShownAlert:
    """Make it from an `Alert`'s fields, `alert_id` and `story_id`, and the quotable posts by key."""
    return build(
        ShownAlert,
        {
            **alert,
            "at": alert["at"].astimezone(zone),
            "since": alert["since"].astimezone(zone),
            "posts": len(alert["post_keys"]),
            "first_posts": [make_example(posts[key], zone) for key in alert["first_posts"] if key in posts],
        },
    )


def show_stored_alerts(
    connection: Connection, collection: Collection, rows: Sequence[AnyRow]
) -> list[ShownAlert]:
    quotable = read_quotable_posts(connection, (key for row in rows for key in row.first_posts))
    posts = {key: post._asdict() for key, post in quotable.items()}
    return [show_alert(row._asdict(), posts, ZoneInfo(collection.timezone)) for row in rows]
