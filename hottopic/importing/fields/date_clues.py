"""Find what one date leaves open in the rest of its file: the order of day and month, and the year."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from hottopic.importing.fields.written_dates import WrittenDate, find_latest

DATE = r"(?<!\d)(20\d\d)[-_./年]?(\d\d)[-_./月]?(\d\d)日?"
STAMP = re.compile(rf"{DATE}(?:[-_T ]?(\d\d)[-_:.]?(\d\d)(?:[-_:.]?(\d\d))?)?(?!\d)")
CRAWL_NOTE = re.compile(
    r"(?:(?:query|crawl|scrape|export|collect)(?:e?d)?[ _](?:time|date|at|on)"
    r"|(?:查询|爬取|抓取|采集|导出)时间)\W{1,3}(20[\d\-/:. T年月日]+)",
    re.IGNORECASE,
)
SEASON = timedelta(days=92)


@dataclass(frozen=True)
class Clues:
    file_name: str = ""
    first_line: str = ""
    list_dates: Callable[[], Iterator[WrittenDate]] = lambda: iter(())  # reads the whole input again

    @cached_property
    def collected_at(self) -> datetime | None:
        """The local time of the crawl, if a note above the table or the file's name gives it."""
        stamp = self._stamp
        return stamp if isinstance(stamp, datetime) else None

    @cached_property
    def last_possible_day(self) -> date | None:
        """The day from which dates without a year count back."""
        if self.collected_at:
            return self.collected_at.date()
        if self._stamp:  # it may be the day of the crawl, or the first day that was searched
            return min(self._stamp + SEASON, date(self._stamp.year, 12, 31))
        # Sites write the year on all but this year's posts, so these run on from the last full date.
        dates = set(self.list_dates())
        last = max((written.day for written in dates if written.day), default=None)
        if not last or last.year >= date.today().year:
            return None
        end = date(last.year + 1, 12, 31)
        first = min(find_latest(written.month_and_day, end) for written in dates if written.month_and_day)
        return end if first - last <= SEASON else None

    @cached_property
    def is_day_first(self) -> bool | None:
        """Whether 01/02/2025 is in February, as dates such as 13/02/2025 show."""
        readings = {written.readings for written in self.list_dates() if written.readings}
        orders = {
            month_first is None for day_first, month_first in readings if not (day_first and month_first)
        }
        return orders.pop() if len(orders) == 1 else None

    @cached_property
    def _stamp(self) -> date | datetime | None:
        note = CRAWL_NOTE.search(self.first_line)
        for parts in reversed(STAMP.findall(note[1] if note else self.file_name)):
            year, month, day, *clock = (int(part) for part in parts if part)
            with suppress(ValueError):
                stamp = datetime(year, month, day, *clock[:2])  # type: ignore[arg-type]
                return stamp if clock else stamp.date()
        return None
