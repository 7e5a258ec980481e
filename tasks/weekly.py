"""Sending the weekly digest."""

from datetime import timedelta

from prefect.states import State

from hottopic.config.settings import load_settings
from hottopic.delivery.targets import list_targets, send_once
from hottopic.delivery.weekly import compose_weekly_digest
from hottopic.report.periods.content import Period
from hottopic.report.periods.gathering import load_period
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot
from hottopic.store.publishing.digests import claim_digest
from hottopic.tasks.deliver import NO_TARGETS, sending_task, tell_sending
from hottopic.tasks.policy import skipped


@sending_task("weekly digest")
def send_weekly_digest(collection: str) -> State[None]:
    """If the collection opts in, send the last whole week's digest to each target that has not had it."""
    if not load_settings().of_collection(collection).weekly_digest:
        return skipped("No weekly digest: `weekly_digest` is off.")
    if not (targets := list_targets(collection)):
        return skipped(f"No weekly digest: {NO_TARGETS}")
    with snapshot() as connection:
        found = find_collection(connection, collection)
        week = Period.week_of(found.today() - timedelta(weeks=1))
        report = load_period(connection, found, week)
    if report is None:  # the daily digests have said that posts are missing
        return skipped(f"No weekly digest: the week of {week.first} has no ranking.")
    sent = send_once(
        compose_weekly_digest(report),
        targets,
        lambda target: claim_digest(found, week.last, f"{target.fingerprint(collection)} week"),
    )
    return tell_sending(f"the digest of the week of {week.first}", sent)
