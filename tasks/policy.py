"""What all tasks share: retry what is transient, never bad input, and show skipped work as Cached."""

import logging
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.context import FlowRunContext, TaskRunContext
from prefect.logging.handlers import APILogHandler
from prefect.states import Completed, State

from hottopic.store.database import is_transient

RETRY_DELAYS_SECONDS = [1.0, 2.0, 5.0, 15.0, 60.0]


def should_retry(task: object, task_run: object, state: State[Any]) -> bool:
    return isinstance(state.data, BaseException) and is_transient(state.data)


# Prefect's own cache lives on disk and would outlive a wiped database; ours is in the database.
retried_task = task(
    retries=len(RETRY_DELAYS_SECONDS),
    retry_delay_seconds=RETRY_DELAYS_SECONDS,
    retry_condition_fn=should_retry,
    cache_policy=NO_CACHE,
    persist_result=False,
)


def cached() -> State[None]:
    """The state to return from a task that found its work already done."""
    return Completed(name="Cached", message="Nothing that this step reads has changed.")


def send_logs_to_prefect() -> None:
    """Show what the library logs during a run on that run's page in the Prefect UI."""
    handler = APILogHandler(logging.INFO)
    handler.addFilter(lambda _: bool(TaskRunContext.get() or FlowRunContext.get()))
    logger = logging.getLogger("hottopic")
    logger.addHandler(handler)
    logger.setLevel(logger.level or logging.INFO)


send_logs_to_prefect()
