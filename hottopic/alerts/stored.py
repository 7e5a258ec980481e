"""Checking a stored collection, and keeping its alerts."""

from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from hottopic.alerts import constants
from hottopic.alerts.alert import Alert
from hottopic.alerts.check import Stream, find_alerts
from hottopic.config.choices import Choices
from hottopic.config.settings import Settings
from hottopic.corrections.recognising import Recogniser
from hottopic.pipeline.collections import settle_collection
from hottopic.report.listing import build
from hottopic.store.alerts.raised import HIDDEN, load_alerts, lock_alerts, read_post_ids, save_alert
from hottopic.store.analyses.spans import load_days_before, load_span
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.publishing.staleness import mark_pages_stale


def raise_alerts(
    connection: Connection,
    collection: Collection,
    settings: Settings,
    now: datetime,
    find_unquotable: Callable[[list[str]], set[str]] = lambda ids: set(),
) -> list[Alert]:
    """Check the hours up to `now`, store the new alerts, and return those that are not hidden.

    `find_unquotable` asks the platform about the posts with these ids, and returns those not to be quoted.
    """
    lock_alerts(connection, collection)
    today = now.astimezone(ZoneInfo(collection.timezone)).date()
    stream = Stream(
        partial(load_span, connection, collection),
        load_days_before(connection, collection, today, constants.BASELINE_DAYS),
        collection.timezone,
        settle_collection(collection, Choices(), settings).options,
        settings.of_collection(collection.name).alerts,
    )
    earlier = [build(Alert, row) for row in load_alerts(connection, collection, now - constants.MEMORY)]
    if not (found := find_alerts(stream, now, earlier)):
        return []
    recogniser = Recogniser(connection, collection)
    hidden = [alert for alert in found if recogniser.find_correction(alert)[1]]
    if hidden and any(alert.held == "daily cap" for alert in found):
        # An alert that is never sent must not use up the cap.
        uncounted = [replace(alert, held=HIDDEN) for alert in hidden]
        found = hidden + find_alerts(stream, now, earlier + uncounted)
    ids = read_post_ids(connection, [key for alert in found for key in alert.first_posts])
    withheld = find_unquotable(list(ids.values()))
    quotable = {key for key, post_id in ids.items() if post_id not in withheld}
    found = [
        replace(alert, first_posts=[key for key in alert.first_posts if key in quotable]) for alert in found
    ]

    # An alert with a post that was deleted during the check may hold its words. The next check raises it.
    lock_posts(connection, collection)
    whole = [
        alert for alert in found if len(read_post_ids(connection, alert.post_keys)) == len(alert.post_keys)
    ]
    recogniser = Recogniser(connection, collection)  # corrections may have changed before the lock was taken
    shown = []
    for alert in whole:
        correction_id, is_hidden = recogniser.find_correction(alert)
        save_alert(connection, collection, asdict(alert), correction_id)
        if not is_hidden:
            shown.append(alert)
    mark_pages_stale(connection, collection, today, today)
    return shown
