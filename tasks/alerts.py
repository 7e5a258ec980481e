"""Looking for breaking stories after a crawl, and sending word of them."""

import logging
from datetime import UTC, datetime, timedelta
from functools import partial

from prefect.states import Completed, State

from hottopic.alerts.stored import raise_alerts
from hottopic.config.settings import load_settings
from hottopic.delivery.breaking import compose_breaking
from hottopic.delivery.targets import list_targets, send_once
from hottopic.errors import HottopicError
from hottopic.report.alerts import show_stored_alerts
from hottopic.report.wording import count
from hottopic.store.alerts.raised import claim_alert, list_alerts
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot, transaction
from hottopic.tasks.deliver import NO_TARGETS, sending_task
from hottopic.tasks.lookups import find_unquotable
from hottopic.tasks.policy import retried_task, skipped

# An alert that could not be sent for this long is no longer news.
SENDING_PERIOD = timedelta(hours=1)

logger = logging.getLogger(__name__)


@retried_task
def check_for_alerts(collection: str) -> int:
    """Store an alert for each story that is breaking, and return how many those are."""
    settings = load_settings()
    with transaction() as connection:
        found = find_collection(connection, collection)
        raised = raise_alerts(
            connection, found, settings, datetime.now(UTC), partial(find_unquotable, collection)
        )
    if raised:
        # No name here: logs reach Prefect, where `forget` cannot follow.
        logger.info(
            "Raised %s. See: hottopic alerts --collection '%s'", count(len(raised), "alert"), collection
        )
    return len(raised)


@sending_task("alert")
def send_alerts(collection: str) -> State[None]:
    """Send each recent alert to the targets that have not had it, if the collection opts in."""
    if not load_settings().of_collection(collection).alerts.send:
        return skipped("No alert is sent: `alerts.send` is off.")
    if not (targets := list_targets(collection)):
        return skipped(f"No alert is sent: {NO_TARGETS}")
    with snapshot() as connection:
        found = find_collection(connection, collection)
        rows = list_alerts(connection, found, start=datetime.now(UTC) - SENDING_PERIOD)
        due = [alert for alert in show_stored_alerts(connection, found, rows) if not alert.held]
    sent, failure = 0, None
    for alert in due:
        try:
            sent += send_once(
                compose_breaking(collection, alert),
                targets,
                lambda target, alert_id=alert.alert_id: claim_alert(alert_id, target.fingerprint(collection)),  # type: ignore[misc]
            )
        except HottopicError as error:  # one target that is down must not keep later alerts from the others
            failure = error
    if failure:
        raise failure
    return Completed(message=f"Sent {count(sent, 'message')}.") if sent else skipped("No alert is due.")
