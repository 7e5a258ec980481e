"""Errors are worded for the command line. In Python, the same advice names arguments."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from hottopic.errors import HottopicError

REWORDINGS = (
    (
        r"--column created_at=NAME:day-first or \S*:month-first",
        "reading=ReadOptions(is_day_first=True) or False",
    ),
    (r"--column (\w+)=NAME_OR_NUMBER", r'reading=ReadOptions(columns={"\1": NAME})'),
    (r"--collected-at '[^']*'", "reading=ReadOptions(collected_at=datetime(2025, 3, 31, 18, 30))"),
    (r"(?<= )--source-timezone\b", "reading=ReadOptions(source_timezone=...)"),
    (r"(?<= )--(day|encoding)\b", r"reading=ReadOptions(\1=...)"),
    (r"(?:^|(?<= ))--(granularity|topics|seed|method|embeddings)\b", r"\1="),
)


def name_arguments(message: str) -> str:
    for flag, argument in REWORDINGS:
        message = re.sub(flag, argument, message)
    return message


@contextmanager
def naming_arguments() -> Iterator[None]:
    try:
        yield
    except HottopicError as error:
        raise HottopicError(name_arguments(str(error))) from None
