"""The one retry policy for transient failures: back off, and wait for a rate limit's reset."""

import logging
import math
import time
from collections.abc import Callable, Mapping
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


class PassingError(HottopicError):
    """Trying again may help."""


class RateLimitError(PassingError):
    def __init__(self, message: str, reset: float | None) -> None:
        super().__init__(message)
        self.reset = reset


def find_reset(headers: Mapping[str, str]) -> float | None:
    for name, parse in RESET_HEADERS:
        try:
            return parse(headers[name])
        except (LookupError, ValueError):
            continue
    return None


def raise_if_passing(status: int, headers: Mapping[str, str], message: str) -> None:
    if status == 429:
        raise RateLimitError(message, find_reset(headers))
    if status >= 500 or status == 408:
        raise PassingError(message)


def choose_delay(state: RetryCallState) -> float:
    failure = state.outcome and state.outcome.exception()
    growth = 2 ** (state.attempt_number - 1)
    delay = FIRST_DELAY_SECONDS * growth
    if isinstance(failure, RateLimitError):
        if failure.reset is None:
            return UNANNOUNCED_RESET_SECONDS * growth
        delay += max(0, failure.reset - time.time())
    if delay > LONGEST_WAIT_SECONDS:
        raise HottopicError(f"{failure} The limit resets in {delay / 60:,.0f} minutes; crawl again then.")
    return delay


def announce_delay(state: RetryCallState) -> None:
    failure = state.outcome and state.outcome.exception()
    logger.info("%s Trying again in %s s.", failure, math.ceil(state.upcoming_sleep))


def retry(attempt: Callable[[], Result]) -> Result:
    return Retrying(
        retry=retry_if_exception_type(PassingError),
        stop=stop_after_attempt(ATTEMPTS),
        wait=choose_delay,
        before_sleep=announce_delay,
        reraise=True,
    )(attempt)
