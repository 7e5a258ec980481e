"""Find what one written time leaves open in the rest of its file: the year, the order and the zone."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cached_property

import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.times.clocks import list_dates
from hottopic.importing.fields.times.columns import join_written_times
from hottopic.importing.fields.times.dates import WrittenDate, find_latest
from hottopic.importing.fields.times.order import YEAR_FIRST, find_order
from hottopic.importing.fields.times.zones import ShownOffsets

DATE = r"(?<!\d)(20\d\d)[-_./年]?(\d\d)[-_./月]?(\d\d)日?"
STAMP = re.compile(rf"{DATE}(?:[-_T ]?(\d\d)[-_:.]?(\d\d)(?:[-_:.]?(\d\d))?)?(?!\d)")
CRAWL_NOTE = re.compile(
    r"(?:(?:query|crawl|scrape|export|collect)(?:e?d)?[ _](?:time|date|at|on)"
    r"|(?:查询|爬取|抓取|采集|导出)时间)\W{1,3}(20[\d\-/:. T年月日]+)",
    re.IGNORECASE,
)
SEASON = timedelta(days=92)
KANA = r"[\p{Hiragana}\p{Katakana}].*[\p{Hiragana}\p{Katakana}]"  # two, since Chinese borrows a lone の
SAMPLE_TEXTS = 200


class Clues:
    """What one input says beyond the row at hand.

    Parameters
    ----------
    file_name, first_line
        Either may hold the time of the crawl.
    read_rows
        Reads the whole input again. It is called only when a time cannot be settled otherwise.
    """

    def __init__(
        self,
        file_name: str = "",
        first_line: str = "",
        read_rows: Callable[[], Iterator[Rows]] = lambda: iter(()),
    ) -> None:
        self.file_name, self.first_line, self.read_rows = file_name, first_line, read_rows
        self.shown_offsets = ShownOffsets()
        self.has_sought_offsets = False
        self._is_japanese: bool | None = None
        self._orders: dict[int | None, int | None] = {}

    def is_japanese(self, rows: Rows) -> bool:
        """Tell by the input's first texts. Japanese shares 年月日 with Chinese, but not its kana."""
        if self._is_japanese is None:
            texts = rows.get("text")[:SAMPLE_TEXTS]
            with_kana, with_either = (
                pc.match_substring_regex(texts, pattern).true_count
                for pattern in (KANA, rf"{KANA}|\p{{Han}}")
            )
            self._is_japanese = with_kana > with_either / 2
        return self._is_japanese

    def find_order(self, custom: int | None) -> int | None:
        """Return the order of the input's dates, as `order.find_order` does."""
        if custom not in self._orders:
            self._orders[custom] = find_order(self._dates, custom)
        return self._orders[custom]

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
        # Sites leave the year off the current year's posts, so those follow the last date that has one.
        dates = self._dates
        order = self.find_order(YEAR_FIRST)
        full = (each.readings[order] if each.readings and order is not None else each.day for each in dates)
        last = max(filter(None, full), default=None)
        if not last or last.year >= date.today().year:
            return None
        end = date(last.year + 1, 12, 31)
        first = min(find_latest(written.month_and_day, end) for written in dates if written.month_and_day)
        return end if first - last <= SEASON else None

    @cached_property
    def _dates(self) -> set[WrittenDate]:
        return {written for rows in self.read_rows() for written in list_dates(join_written_times(rows))}

    @cached_property
    def _stamp(self) -> date | datetime | None:
        note = CRAWL_NOTE.search(self.first_line)
        for parts in reversed(STAMP.findall(note[1] if note else self.file_name)):
            year, month, day, *clock = (int(part) for part in parts if part)
            with suppress(ValueError):
                stamp = datetime(year, month, day, *clock[:2])  # type: ignore[arg-type]
                return stamp if clock else stamp.date()
        return None
