from datetime import date, datetime

import pytest

from hottopic.errors import HottopicError
from hottopic.importing.options import ReadOptions, parse_read_options

NO_FLAGS = dict.fromkeys(["columns", "encoding", "source_timezone", "day", "collected_at"])


def test_flags():
    columns = ["text=6", "created_at=When:day-first"]
    assert parse_read_options(
        columns, "gbk", "+08:00", datetime(2025, 3, 3), "2025-03-04 18:30"
    ) == ReadOptions(
        {"text": "6", "created_at": "When"},
        "gbk",
        "+08:00",
        date(2025, 3, 3),
        datetime(2025, 3, 4, 18, 30),
        True,
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"columns": ["text"]}, "FIELD=NAME_OR_NUMBER"),
        ({"columns": ["body=2"]}, "'body' is no field"),
        ({"encoding": "morse"}, "--encoding"),
        ({"source_timezone": "Mars/Base"}, "--source-timezone"),
        ({"collected_at": "noon"}, "--collected-at"),
    ],
)
def test_bad_flags(flags, message):
    with pytest.raises(HottopicError, match=message):
        parse_read_options(**NO_FLAGS | flags)
