"""Failures as Prefect may record them: with no post's words and no secret, since `forget` cannot reach there.

Our own messages are written with that in mind. A library's can quote any value that it was given.
"""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from hottopic.errors import HottopicError
from hottopic.failure_messages import explain_failure
from hottopic.store.database import find_driver_error, is_transient

# The classes of SQLSTATE whose messages are about the server: connections, rights, locks and resources.
ABOUT_THE_SERVER = ("08", "25", "28", "3D", "40", "42501", "53", "55", "57", "58")

_printed: set[str] = set()


class TransientError(HottopicError):
    """Trying again may help: a lost connection, a restart, a deadlock."""


def describe_failure(error: BaseException) -> str:
    """Return the cause in one line. A bug is only located, and its traceback goes to standard error."""
    if not _may_quote_data(error) and (explanation := explain_failure(error)):
        return explanation
    bug = f"An unexpected {type(error).__name__}"
    for frame, line in traceback.walk_tb(error.__traceback__):
        if (module := frame.f_globals.get("__name__", "")).startswith("hottopic."):
            bug = f"An unexpected {type(error).__name__} in {module}, line {line}"
    if bug not in _printed:  # once, though it may strike every day of a long run
        _printed.add(bug)
        traceback.print_exception(error)
    return f"{bug} (the process printed the details to its standard error)"


@contextmanager
def withholding_details() -> Iterator[None]:
    """Let only a HottopicError out, without the errors behind it, which Prefect would log too."""
    try:
        yield
    except HottopicError as error:
        raise error from None
    except Exception as error:
        kind = TransientError if is_transient(error) else HottopicError
        raise kind(describe_failure(error)).with_traceback(error.__traceback__) from None


def _may_quote_data(error: BaseException) -> bool:
    if isinstance(error, HottopicError):
        return False
    if driver_error := find_driver_error(error):
        return bool(driver_error.sqlstate and not driver_error.sqlstate.startswith(ABOUT_THE_SERVER))
    return error.__cause__ is not None and _may_quote_data(error.__cause__)
