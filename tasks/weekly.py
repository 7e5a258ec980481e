"""Sending the weekly digest."""

import logging
from datetime import timedelta

from prefect.states import State

from hottopic.config.settings import load_settings
from hottopic.delivery.targets import list_targets, send_once
from hottopic.delivery.weekly import compose_weekly_digest
from hottopic.report.periods.content import Period
from hottopic.report.periods.gathering import load_period
from hottopic.report.wording import count
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot
from hottopic.store.publishing.digests import claim_digest
from hottopic.tasks.deliver import should_send_again
from hottopic.tasks.policy import cached, retried_task

logger = logging.getLogger(__name__)


@retried_task
def send_weekly_digest(collection: str) -> State[None] | None:
    """If the collection opts in, send the last whole week's digest to each target that has not had it."""
    if not load_settings().of_collection(collection).weekly_digest or not (
        targets := list_targets(collection)
    ):
        return cached()
    with snapshot() as connection:
        found = find_collection(connection, collection)
        week = Period.week_of(found.today() - timedelta(weeks=1))
        report = load_period(connection, found, week)
    if report is None:  # the daily digests have said that posts are missing
        return cached()
    sent = send_once(
        compose_weekly_digest(report),
        targets,
        lambda target: claim_digest(found, week.last, f"{target.fingerprint(collection)} week"),
    )
    if not sent:
        return cached()
    logger.info("Sent the digest of the week of %s to %s", week.first, count(sent, "target"))
    return None


send_weekly_digest.retry_condition_fn = should_send_again
