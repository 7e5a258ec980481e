"""What a user can tell the importer about a file that does not say it itself."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from zoneinfo import ZoneInfo

from hottopic.errors import HottopicError
from hottopic.importing.limits import MAX_KEPT_COLUMNS, MAX_NAME_CHARACTERS

USER_FIELDS = (
    *("id", "created_at", "text", "title", "author", "url", "lang", "repost_of"),
    *("reposts", "replies", "likes", "seen_at", "label"),
)
KEPT = "keep:"  # begins the field of a kept column, and is followed by its name


@dataclass(frozen=True)
class ReadOptions:
    """How to read posts. Each option is needed only if the input leaves the matter open.

    Parameters
    ----------
    columns
        For a field such as "text", the name of its column, its number from 1, or a dotted path into JSON.
    encoding
        Of a text file, such as "gbk". By default it is detected.
    source_timezone
        Of times that name no zone, as "Asia/Tokyo" or "+09:00".
    day
        The date of posts that have no time.
    collected_at
        The moment from which "27分钟前" and dates without a year count back.
    is_day_first
        Whether 01/02/2025 is in February. By default the other dates decide.
    is_year_first
        Whether 01-02-03 is in 2001.
    keep
        Further columns to keep with the posts, each as in `columns`, or renamed as "NAME=COLUMN".
    """

    columns: dict[str, str] = field(default_factory=dict)
    encoding: str | None = None
    source_timezone: str | None = None
    day: date | None = None
    collected_at: datetime | None = None
    is_day_first: bool | None = None
    is_year_first: bool = False
    keep: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # In one form, since a file is imported again if its options differ.
        object.__setattr__(self, "keep", _tidy_kept([self.keep] if isinstance(self.keep, str) else self.keep))
        for name in self.columns:
            if name not in USER_FIELDS:
                raise HottopicError(f"{name!r} is no field; use one of {', '.join(USER_FIELDS)}.")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise HottopicError(f"{self.encoding!r} is no encoding; try gbk or cp1252.") from None
        zone = self.source_timezone
        if zone and not re.fullmatch(r"[+-](0\d|1[0-4]):[0-5]\d", zone):
            try:
                ZoneInfo(zone)
            except (KeyError, ValueError, OSError):
                raise HottopicError(
                    f"{zone!r} is no time zone; write it as Asia/Shanghai or +08:00."
                ) from None

    @property
    def kept(self) -> dict[str, str]:
        """The column behind each name in `keep`."""
        return dict(map(_split_kept, self.keep))

    @property
    def chosen(self) -> dict[str, str]:
        """The column of each field that the user has placed, the kept ones included."""
        return self.columns | {KEPT + name: column for name, column in self.kept.items()}


def _split_kept(written: str) -> tuple[str, str]:
    name, sign, column = (part.strip() for part in written.partition("="))
    return name, column if sign else name


def _tidy_kept(keep: Iterable[str]) -> tuple[str, ...]:
    columns: dict[str, str] = {}
    for written in map(str, keep):
        name, column = _split_kept(written)
        if not (name and column and name.isprintable()) or len(name) > MAX_NAME_CHARACTERS:
            raise HottopicError(f"write {written[:80]!r} as COLUMN or NAME=COLUMN, for example brand=7.")
        if columns.setdefault(name, column) != column:
            raise HottopicError(f"two kept columns are both called {name!r}.")
    if len(columns) > MAX_KEPT_COLUMNS:
        raise HottopicError(f"at most {MAX_KEPT_COLUMNS} columns can be kept, not {len(columns)}.")
    return tuple(sorted(name if name == column else f"{name}={column}" for name, column in columns.items()))


def parse_read_options(
    columns: list[str] | None,
    encoding: str | None,
    source_timezone: str | None,
    day: datetime | None,
    collected_at: str | None,
    keep: list[str] | None = None,
) -> ReadOptions:
    """Check the command line's flags. `created_at=Date:day-first` also gives the order of dates."""
    chosen, order = {}, None
    for column in columns or []:
        name, _, place = (part.strip() for part in column.partition("="))
        if name == "created_at" and place.endswith((":day-first", ":month-first", ":year-first")):
            place, _, order = place.rpartition(":")
        if not place:
            raise HottopicError(f"--column: write {column!r} as FIELD=NAME_OR_NUMBER, for example text=6.")
        chosen[name] = place
    try:
        collected = datetime.fromisoformat(collected_at) if collected_at else None
    except ValueError:
        raise HottopicError(f"--collected-at: write {collected_at!r} as '2025-03-31 18:30'.") from None
    for flag, given in [
        ("--column", {"columns": chosen}),
        ("--encoding", {"encoding": encoding}),
        ("--source-timezone", {"source_timezone": source_timezone}),
        ("--keep", {"keep": keep or ()}),
    ]:
        try:
            ReadOptions(**given)  # type: ignore[arg-type]
        except HottopicError as error:
            raise HottopicError(f"{flag}: {error}") from None
    is_day_first = {"day-first": True, "month-first": False}.get(order or "")
    return ReadOptions(
        chosen,
        encoding,
        source_timezone,
        day.date() if day else None,
        collected,
        is_day_first,
        order == "year-first",
        tuple(keep or ()),
    )
