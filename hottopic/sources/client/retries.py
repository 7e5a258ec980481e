"""The one retry policy for transient failures: back off, and wait for a rate limit's reset."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from hottopic.errors import HottopicError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 30
ATTEMPTS = 6
FIRST_DELAY_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 16 * 60  # the platforms' windows are 15 minutes at most
LONGEST_SCHEDULED_WAIT_SECONDS = 15
UNANNOUNCED_RESET_SECONDS = 10  # doubled on each attempt, which outlasts a window of five minutes

# How each header gives the Unix time of the reset.
RESET_HEADERS: list[tuple[str, Callable[[str], float]]] = [
    ("x-rate-limit-reset", float),
    ("x-ratelimit-reset", lambda text: datetime.fromisoformat(text).timestamp()),
    ("ratelimit-reset", float),
    ("retry-after", lambda text: time.time() + int(text)),
    ("retry-after", lambda text: parsedate_to_datetime(text).timestamp()),
]

Result = TypeVar("Result")

_is_postponing = threading.Event()  # for the whole process, since some sources download in threads


class TransientError(HottopicError):
    """Trying again may help."""


class RateLimitError(TransientError):
    def __init__(self, message: str, reset: float | None) -> None:
        super().__init__(message)
        self.reset = reset


class PostponedError(HottopicError):
    """A rate limit ends the work for now. It is no failure, if the work is done again soon."""


@contextmanager
def postponing_long_waits() -> Iterator[None]:
    """Raise PostponedError rather than wait long, for a scheduled run, behind which others are waiting."""
    _is_postponing.set()
    try:
        yield
    finally:
        _is_postponing.clear()


def find_reset(headers: Mapping[str, str]) -> float | None:
    for name, parse in RESET_HEADERS:
        try:
            return parse(headers[name])
        except (LookupError, ValueError):
            continue
    return None


def raise_if_transient(status: int, headers: Mapping[str, str], message: str) -> None:
    if status == 429:
        raise RateLimitError(message, find_reset(headers))
    if status >= 500 or status == 408:
        raise TransientError(message)


def choose_delay(state: RetryCallState) -> float:
    failure = state.outcome and state.outcome.exception()
    growth = 2 ** (state.attempt_number - 1)
    delay = FIRST_DELAY_SECONDS * growth
    if isinstance(failure, RateLimitError):
        if failure.reset is None:
            delay = UNANNOUNCED_RESET_SECONDS * growth
        else:
            delay += max(0, failure.reset - time.time())
    if delay > LONGEST_WAIT_SECONDS:
        raise HottopicError(f"{failure} The limit resets in {delay / 60:,.0f} minutes; crawl again then.")
    is_long_limit = isinstance(failure, RateLimitError) and delay > LONGEST_SCHEDULED_WAIT_SECONDS
    if is_long_limit and _is_postponing.is_set():
        raise PostponedError(str(failure))
    return delay


def announce_delay(state: RetryCallState) -> None:
    failure = state.outcome and state.outcome.exception()
    logger.info("%s Trying again in %s s.", failure, math.ceil(state.upcoming_sleep))


def retry(attempt: Callable[[], Result]) -> Result:
    return Retrying(
        retry=retry_if_exception_type(TransientError),
        stop=stop_after_attempt(ATTEMPTS),
        wait=choose_delay,
        before_sleep=announce_delay,
        reraise=True,
    )(attempt)
