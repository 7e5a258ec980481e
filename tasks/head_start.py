"""Doing a task's work while Prefect's server is still starting, for the task to report once it runs."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from logging.handlers import BufferingHandler
from typing import Any

MOST_RECORDS = 10_000

logger = logging.getLogger("hottopic")

# By task and arguments: what the work returned or raised, and what it logged.
_done: dict[tuple[str, str], tuple[Future[Any], list[logging.LogRecord]]] = {}


def work_ahead(work: Callable[..., Any], *arguments: object) -> Future[Any]:
    """Call a task's function now. The task's first run with the same arguments then ends as this call did."""
    outcome: Future[Any] = Future()
    log = BufferingHandler(MOST_RECORDS)
    log.setLevel(logging.INFO)
    logger.addHandler(log)
    try:
        outcome.set_result(work(*arguments))
    except Exception as error:
        outcome.set_exception(error)
    finally:
        logger.removeHandler(log)
    _done[work.__name__, repr(arguments)] = outcome, log.buffer
    return outcome


def take_outcome(name: str, arguments: tuple[object, ...], log: logging.Handler) -> Future[Any] | None:
    """Return the outcome of work that was done ahead, if any, and hand what it logged to `log`."""
    outcome, records = _done.pop((name, repr(arguments)), (None, []))
    for record in records:
        log.handle(record)
    return outcome
