"""What all tasks share: retry what is transient, never bad input, and show skipped work as Cached."""

import logging
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar, cast

from prefect import Task, task
from prefect.cache_policies import NO_CACHE
from prefect.context import FlowRunContext, TaskRunContext
from prefect.logging.handlers import APILogHandler
from prefect.states import Completed, State

from hottopic.connecting import connect
from hottopic.tasks.failures import TransientError, withholding_details
from hottopic.tasks.head_start import await_early_call

RETRY_DELAYS_SECONDS = [1.0, 2.0, 5.0, 15.0, 60.0]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def should_retry(task: object, task_run: object, state: State[Any]) -> bool:
    return isinstance(state.data, TransientError)


# This one does not connect, for work that must go on while the database is down.
# Prefect's own cache lives on disk and would outlive a wiped database; ours is in the database.
offline_task = task(
    retries=len(RETRY_DELAYS_SECONDS),
    retry_delay_seconds=RETRY_DELAYS_SECONDS,
    retry_condition_fn=should_retry,
    cache_policy=NO_CACHE,
    persist_result=False,
)


def retried_task(work: Callable[Arguments, Result]) -> Task[Arguments, Result]:
    """Make a task of a function that uses the database. It connects by itself, as any worker may run it."""

    @wraps(work)
    def connected(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        with withholding_details():
            connect(may_create=True)
            result = finish(work, *arguments, **named)
        # Prefect orders a run's states by their times, and an early call's state precedes the run.
        return cast(Result, result.fresh_copy()) if isinstance(result, State) else result

    return offline_task(connected).with_options(task_run_name=work.__name__)  # not with a random suffix


def finish(
    work: Callable[Arguments, Result], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Result:
    """Call the function, unless the same call was made ahead. Then end as that one does."""
    early = await_early_call(work.__name__, arguments, find_run_log())
    return cast(Result, early.result()) if early else work(*arguments, **named)


def cached(message: str = "Nothing that this step reads has changed.", data: object = None) -> State[Any]:
    """The state to return from a task that found its work already done."""
    return Completed(name="Cached", message=message, data=data)


def skipped(reason: str) -> State[None]:
    """The state to return from a task that has nothing to do."""
    return Completed(name="Skipped", message=reason)


def is_cached(state: State[Any]) -> bool:
    return state.name == "Cached"


@cache
def find_run_log() -> logging.Handler:
    """Return the handler that shows what is logged during a run on that run's page in the Prefect UI."""
    handler = APILogHandler(logging.INFO)
    handler.addFilter(lambda _: bool(TaskRunContext.get() or FlowRunContext.get()))
    return handler


def send_logs_to_prefect() -> None:
    logger = logging.getLogger("hottopic")
    logger.addHandler(find_run_log())
    logger.setLevel(logger.level or logging.INFO)


send_logs_to_prefect()
