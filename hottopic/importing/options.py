"""What a user can tell the importer about a file that does not say it itself."""

from dataclasses import dataclass, field
from datetime import date, datetime


@dataclass(frozen=True)
class ReadOptions:
    columns: dict[str, str] = field(default_factory=dict)  # our field -> a column's name or number
    encoding: str | None = None
    source_timezone: str | None = None  # of times that name no zone
    day: date | None = None  # of posts that have no time
    collected_at: datetime | None = None  # what "27分钟前" and dates without a year count back from


def parse_read_options(
    columns: list[str] | None,
    encoding: str | None,
    source_timezone: str | None,
    day: datetime | None,
    collected_at: str | None,
) -> ReadOptions:
    return ReadOptions(
        dict(column.split("=", 1) for column in columns or []),
        encoding,
        source_timezone,
        day and day.date(),
        datetime.fromisoformat(collected_at) if collected_at else None,
    )
