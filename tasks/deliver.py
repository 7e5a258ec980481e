"""Sending the morning digest, and the notice that a run has failed."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from prefect import Task
from prefect.states import Completed, State

from hottopic.delivery.digest import compose_digest
from hottopic.delivery.notice import claim_failure_notice, compose_failure_notice
from hottopic.delivery.targets import SendError, list_notice_targets, list_targets, send_once
from hottopic.fingerprint import fingerprint
from hottopic.report.gathering import load_report
from hottopic.report.wording import count
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot, transaction
from hottopic.store.deliveries.failures import record_delivery
from hottopic.store.publishing.digests import claim_digest
from hottopic.tasks.failures import describe_failure, withholding_details
from hottopic.tasks.policy import cached, offline_task, retried_task, should_retry, skipped

NO_TARGETS = "no target is set, by `notify` or HOTTOPIC_NOTIFY."


def should_send_again(task: object, task_run: object, state: State[Any]) -> bool:
    return isinstance(state.data, SendError) or should_retry(task, task_run, state)


def sending_task(kind: str) -> Callable[[Callable[[str], State[None]]], Task[[str], State[None]]]:
    """Make a task that sends a collection's messages of one kind. `status` fails while its last run has."""

    def make(send: Callable[[str], State[None]]) -> Task[[str], State[None]]:
        @wraps(send)
        def recorded(collection: str) -> State[None]:
            try:
                state = send(collection)
            except Exception as error:
                record(collection, describe_failure(error))
                raise
            record(collection, None)
            return state

        task: Task[[str], State[None]] = retried_task(recorded)
        task.retry_condition_fn = should_send_again
        return task

    def record(collection: str, error: str | None) -> None:
        with transaction() as connection:
            record_delivery(connection, find_collection(connection, collection), kind, error)

    return make


def tell_sending(what: str, sent: int) -> State[None]:
    if not sent:
        return cached(f"Every target already has {what}.")
    return Completed(message=f"Sent {what} to {count(sent, 'target')}.")


@sending_task("digest")
def send_digest(collection: str) -> State[None]:
    """Send yesterday's digest to each target that has not had it."""
    if not (targets := list_targets(collection)):
        return skipped(f"No digest: {NO_TARGETS}")
    with snapshot() as connection:
        found = find_collection(connection, collection)
        day = found.today() - timedelta(1)
        report = load_report(connection, found, day)
    # A "no ranking" message is recorded apart, so that the real digest still goes out if posts come late.
    kind = "" if report else " no ranking"
    sent = send_once(
        compose_digest(collection, day, report),
        targets,
        lambda target: claim_digest(found, day, target.fingerprint(collection) + kind),
    )
    return tell_sending(f"the digest of {day}" if report else f"word that {day} has no ranking", sent)


@offline_task
@withholding_details()
def send_failure_notice(collection: str, message: str) -> State[None] | None:
    """Tell each target of a failure, unless it was told the same within a day."""
    sent = send_once(
        compose_failure_notice(collection, message),
        list_notice_targets(collection),
        lambda target: claim_failure_notice(fingerprint(message, target.fingerprint(collection))),
    )
    return None if sent else cached()


send_failure_notice.retry_condition_fn = should_send_again
