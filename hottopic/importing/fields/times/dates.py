"""Understand what stands around the clock in a written time: the date, the half of the day and the zone.

A file has few distinct dates and zones, however many times it has, so this may be plain Python.
"""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from hottopic.importing.fields.times.months import parse_named_month
from hottopic.importing.fields.times.zones import UNKNOWN_ZONE, ZONE, measure_offset

# The words that go with a 12-hour clock, by the first of the twelve hours that they can mean.
# So 中午11:30 is before noon and 中午1:30 after it, and 晚上12:30 is in the night that follows the date.
PERIODS = {
    0: r"\ba\.? ?m\b\.?|上午|凌晨|早上|早晨|清晨|午夜|半夜|午前|오전",
    6: "中午|正午",
    12: r"\bp\.? ?m\b\.?|下午|傍晚|午後|午后|오후",
    16: "晚上|晚间|晚間|夜里|夜間|夜间|深夜",
}
PERIOD = re.compile("|".join(f"(?P<from{hour}>{words})" for hour, words in PERIODS.items()), re.IGNORECASE)
DAYS_AGO = {"今天": 0, "今日": 0, "today": 0, "昨天": 1, "昨日": 1, "yesterday": 1, "前天": 2}
SECONDS = {"秒": 1, "s": 1, "分": 60, "m": 60, "小": 3600, "時": 3600, "h": 3600}
AGO = re.compile(
    r"(\d{1,4}) ?(?:([秒分][钟鐘]?|小[时時]|時間|天|日)前"
    r"|(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)( ago)?)"
)
NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)\.?")
# Weekdays, small words, and what Weibo's pages put beside the time: the device, the place, the reposts.
REMARK = re.compile(
    r"(来自|发布于|转赞人数|已编辑).*|\(?[星周週]期?[一二三四五六日天]\)?|\([月火水木金土日월화수목금토일]\)"
    r"|[月火水木金土日]曜日?|.요일|[·|,]|\b(at|a las?|[àa]s|à|um|[Uu]hr|pukul)\b"
)
# The year before each era's first, in Japan and in Taiwan. Only Taiwan's years have three digits.
ERAS = {"令和": 2018, "平成": 1988, "民國": 1911}
ERA_YEAR = re.compile(r"(令和|平成|(?:中華)?民[國国]|(?=1[01]\d[-/.年]\d\d?[-/.月]\d)) ?(\d{1,3}|元)")
LEAP_YEARS = (datetime(2000, 1, 1), datetime(2004, 3, 2))


class Readings(NamedTuple):
    """What a date such as 01/02/03 is in each order, or None where that is no date."""

    day_first: date | None
    month_first: date | None
    year_first: date | None


@dataclass(frozen=True)
class WrittenDate:
    """All that is known before the file's context is consulted. At most one of the first six is set."""

    day: date | None = None
    readings: Readings | None = None
    month_and_day: tuple[int, int] | None = None
    days_ago: int | None = None
    ago: timedelta | None = None
    is_absent: bool = False
    spelling: str = ""  # of a date that has readings
    offset: timedelta | None = None
    has_unknown_zone: bool = False
    first_hour: int | None = None  # a key of PERIODS
    script: str = ""  # "han" for Chinese characters, "hangul" for Korean letters

    @property
    def counts_back(self) -> bool:
        return bool(self.month_and_day) or self.days_ago is not None or self.ago is not None

    @property
    def is_open(self) -> bool:
        """Whether the day depends on something outside the text."""
        return bool(self.readings or self.month_and_day or self.is_absent) or self.days_ago is not None


@lru_cache(maxsize=50_000)
def parse_written_date(before: str, after: str, is_in_china: bool) -> WrittenDate:
    """Parse the words before and after the clock; without a clock, all of them are before."""
    zone = ZONE.search(after)
    after, unknown_zones = UNKNOWN_ZONE.subn(" ", ZONE.sub(" ", after, count=1))
    text = f"{before} {after}"
    period = PERIOD.search(text)
    written = _parse_day(" ".join(REMARK.sub(" ", PERIOD.sub(" ", text)).casefold().split()).strip(" -_"))
    script = "han" if re.search("[\u4e00-\u9fff]", text) else "hangul" if re.search("[가-힣]", text) else ""
    return replace(
        written,
        offset=measure_offset(zone, is_in_china or script == "han") if zone else None,
        has_unknown_zone=bool(unknown_zones) and not zone,
        first_hour=int(str(period.lastgroup).removeprefix("from")) if period else None,
        script=script,
    )


def _parse_day(text: str) -> WrittenDate:
    if not text:
        return WrittenDate(is_absent=True)
    if text in DAYS_AGO:
        return WrittenDate(days_ago=DAYS_AGO[text])
    if text in ("刚刚", "剛剛", "たった今", "just now"):
        return WrittenDate(ago=timedelta())
    if match := AGO.fullmatch(text):
        count, seconds = int(match[1]), SECONDS.get((match[2] or match[3])[0])
        return WrittenDate(ago=timedelta(seconds=count * seconds)) if seconds else WrittenDate(days_ago=count)
    if match := NUMERIC.fullmatch(text):
        return _parse_numeric(*match.groups())
    if match := ERA_YEAR.match(text):
        text = f"{ERAS.get(match[1], ERAS['民國']) + int(match[2].replace('元', '1'))}{text[match.end() :]}"
    text = re.sub(r"^(\d\d)(?=[年년])", r"20\1", text)
    text = re.sub(r" ?[年月년월] ?", "-", text).rstrip("日号號일 ")
    if match := re.fullmatch(r"(\d\d?)-(\d\d?)", text):
        return _make_written(None, int(match[1]), int(match[2]))
    if match := re.fullmatch(r"(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?", text):
        return _make_written(*map(int, match.groups()))
    if len(text) >= 60 or not re.search(r"\d", text):
        return WrittenDate()
    if written := _parse_english(text):
        return written
    named = parse_named_month(text) if re.search(r"[^\W\d]", text) else None
    if not named:
        return WrittenDate()
    year, month, day = named
    return _make_written(None if year is None else _complete_year(year), month, day)


def _parse_numeric(first: str, separator: str, second: str, last: str) -> WrittenDate:
    year = _complete_year(int(last)) if len(last) > 1 else 0
    readings = Readings(
        make_date(year, int(second), int(first)),
        make_date(year, int(first), int(second)) if separator != "." else None,
        make_date(2000 + int(first), int(second), int(last)) if len(first) == 2 and len(last) < 4 else None,
    )
    if not readings.year_first and (separator == "." or readings.day_first == readings.month_first):
        return WrittenDate(day=readings.day_first)
    return WrittenDate(readings=readings, spelling=separator.join((first, second, last)))


def _parse_english(text: str) -> WrittenDate | None:
    if not re.search("[a-z]{3}", text) or not text.isascii():
        return None
    from dateutil.parser import parse  # most files never need it

    try:
        # Whatever the text leaves out shows as a difference between the two.
        one, other = (parse(text, default=default, ignoretz=True) for default in LEAP_YEARS)
    except (ValueError, OverflowError):
        return None
    if (one.month, one.day) != (other.month, other.day):
        return WrittenDate()
    return _make_written(one.year if one == other else None, one.month, one.day)


def _make_written(year: int | None, month: int, day: int) -> WrittenDate:
    if year is None:
        return WrittenDate(month_and_day=(month, day) if make_date(2000, month, day) else None)
    return WrittenDate(day=make_date(year, month, day))


def _complete_year(year: int) -> int:
    return year + (2000 if year < 70 else 1900 if year < 100 else 0)


def make_date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except (ValueError, OverflowError):
        return None


def find_latest(month_and_day: tuple[int, int], until: date) -> date:
    """Return the last date with that month and day, up to `until`."""
    candidates = (make_date(until.year - back, *month_and_day) for back in range(9))  # 29 February
    return next(day for day in candidates if day and day <= until)
