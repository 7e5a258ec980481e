"""Failures that are not bugs, each as one line."""

import httpx

from hottopic.errors import HottopicError
from hottopic.store.database import find_driver_error


def explain_failure(error: BaseException) -> str | None:
    """Return the cause in one line, or None for a bug, which deserves its traceback."""
    if isinstance(error, HottopicError):
        return str(error)
    if driver_error := find_driver_error(error):
        return f"PostgreSQL: {driver_error.diag.message_primary or ' '.join(str(driver_error).split())}"
    if isinstance(error, httpx.HTTPError):
        cause = str(error).partition("\n")[0] or type(error).__name__
        return f"The Prefect server at {error.request.url.host} cannot be used: {cause}"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return explain_failure(error.__cause__) if error.__cause__ else None
