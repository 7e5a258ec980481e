"""Doing a task's work while Prefect is still starting, for the task to report once it runs.

This file does not import Prefect, so that work can begin before that slow import.
"""

import logging
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any

SWITCH_SECONDS = 0.0001

logger = logging.getLogger("hottopic")


class EarlyCall(logging.Handler):
    """A call that is made ahead of its task. It keeps what was returned or raised, and what was logged."""

    def __init__(self, work: Callable[..., Any], *arguments: object) -> None:
        super().__init__(logging.INFO)
        self.work, self.arguments = work, arguments
        self.outcome: Future[Any] = Future()
        self.records: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)

    def run(self) -> bool:
        """Make the call, and return whether it succeeded."""
        thread = threading.get_ident()
        self.addFilter(lambda record: record.thread == thread)
        logger.addHandler(self)
        try:
            self.outcome.set_result(self.work(*self.arguments))
        except Exception as error:
            self.outcome.set_exception(error)
        finally:
            logger.removeHandler(self)
        return self.has_succeeded()

    def offer(self) -> None:
        """Have the task's first run with the same arguments end as this call does."""
        _calls[self.work.__name__, repr(self.arguments)] = self

    def has_succeeded(self) -> bool:
        return self.outcome.done() and not self.outcome.cancelled() and not self.outcome.exception()


_calls: dict[tuple[str, str], EarlyCall] = {}  # by function and arguments


def run_now(work: Callable[..., Any], *arguments: object) -> EarlyCall:
    call = EarlyCall(work, *arguments)
    call.run()
    call.offer()
    return call


def run_in_background(calls: list[EarlyCall]) -> threading.Thread:
    """Make the calls in order. Those after a failure are left to their tasks, which may first retry it."""

    def run_all() -> None:
        # The calls often release the GIL, and each time would wait 5 ms to get it back from an import.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            all(call.run() for call in calls)
        finally:
            sys.setswitchinterval(usual)
            for call in calls:
                call.outcome.cancel()

    for call in calls:
        call.offer()
    # A daemon, so that an interrupted command need not wait for it. Its transaction is then rolled back.
    thread = threading.Thread(target=run_all, daemon=True)
    thread.start()
    return thread


def await_early_call(name: str, arguments: tuple[object, ...], log: logging.Handler) -> Future[Any] | None:
    """Return the outcome of a call that was made ahead, only once, and hand what it logged to `log`."""
    if call := _calls.pop((name, repr(arguments)), None):
        with suppress(CancelledError):
            call.outcome.exception()  # waits
            for record in call.records:
                log.handle(record)
            return call.outcome
    return None
