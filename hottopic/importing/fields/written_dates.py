"""Understand what stands around the clock in a written time: the date and the zone.

A file has few distinct dates and zones, however many times it has, so this may be plain Python.
"""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import lru_cache

# IST is left out, since it names three zones. CST is Beijing's where the rest is Chinese.
ZONE_NAMES = {
    -8: "PST",
    -7: "PDT MST",
    -6: "MDT CST",
    -5: "CDT EST",
    -4: "EDT",
    0: "Z UTC GMT WET",
    1: "BST CET WEST",
    2: "CEST EET",
    3: "EEST MSK",
    8: "HKT SGT 北京时间",
    9: "JST KST",
    10: "AEST",
    11: "AEDT",
}
ZONE_HOURS = {name: hours for hours, names in ZONE_NAMES.items() for name in names.split()}
ZONE = re.compile(
    r"(?:UTC|GMT)?\s?(?P<sign>[+\-−])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?(?!\d)(?: UTC| ?[(\[].*)?"
    rf"|(?<![A-Za-z])(?P<name>{'|'.join(ZONE_HOURS)})(?![A-Za-z+\-−])"
)
HALF = re.compile(r"(?P<am>\ba\.?m\b\.?|上午|凌晨|早上)|\bp\.?m\b\.?|下午|晚上|中午", re.IGNORECASE)
DAYS_AGO = {"今天": 0, "today": 0, "昨天": 1, "yesterday": 1, "前天": 2}
SECONDS = {"秒": 1, "s": 1, "分": 60, "m": 60, "小": 3600, "h": 3600, "天": 86400, "d": 86400}
AGO = re.compile(
    r"(\d{1,4}) ?(?:(秒钟?|分钟?|小时|天)前|(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)( ago)?)"
)
NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
# What Weibo's pages put beside the time: the device, the place, how many reposted it.
REMARK = re.compile(r"(来自|发布于|转赞人数|已编辑).*|[星周]期?[一二三四五六日天]|[·|,]|\bat\b")
LEAP_YEARS = (datetime(2000, 1, 1), datetime(2004, 3, 2))


@dataclass(frozen=True)
class WrittenDate:
    """All that is known before the file's context is consulted. At most one of the first five is set."""

    day: date | None = None
    readings: tuple[date | None, date | None] | None = None  # of 01/02/2025: day first, month first
    month_and_day: tuple[int, int] | None = None
    days_ago: int | None = None
    ago: timedelta | None = None
    is_absent: bool = False
    offset: timedelta | None = None
    is_afternoon: bool | None = None
    is_chinese: bool = False


@lru_cache(maxsize=50_000)
def parse_written_date(before: str, after: str, is_in_china: bool) -> WrittenDate:
    """Parse the words before and after the clock; without a clock, all of them are before."""
    zone = ZONE.search(after)
    text = f"{before} {ZONE.sub(' ', after, count=1)}"
    half = HALF.search(text)
    written = _parse_day(" ".join(REMARK.sub(" ", HALF.sub(" ", text)).casefold().split()))
    is_chinese = bool(re.search("[年月日天前刚午]", text))
    return replace(
        written,
        offset=_measure_offset(zone, is_in_china or is_chinese) if zone else None,
        is_afternoon=not half["am"] if half else None,
        is_chinese=is_chinese,
    )


def find_zone_in_name(name: str, is_in_china: bool) -> str | None:
    """Return the zone that a column's name states, as in "Time (EST)", in the form +HH:MM."""
    zone = ZONE.search(name.upper().replace("_", " "))
    if not zone:
        return None
    minutes = _measure_offset(zone, is_in_china) // timedelta(minutes=1)
    return f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"


def _measure_offset(zone: re.Match[str], is_in_china: bool) -> timedelta:
    if zone["name"]:
        return timedelta(hours=8 if is_in_china and zone["name"] == "CST" else ZONE_HOURS[zone["name"]])
    offset = timedelta(hours=int(zone["hours"]), minutes=int(zone["minutes"] or 0))
    return offset if zone["sign"] == "+" else -offset


def _parse_day(text: str) -> WrittenDate:
    if not text:
        return WrittenDate(is_absent=True)
    if text in DAYS_AGO:
        return WrittenDate(days_ago=DAYS_AGO[text])
    if text in ("刚刚", "just now"):
        return WrittenDate(ago=timedelta())
    if match := AGO.fullmatch(text):
        ago = timedelta(seconds=int(match[1]) * SECONDS[(match[2] or match[3])[0]])
        is_in_days = (match[2] or match[3])[0] in "天d"
        return WrittenDate(days_ago=ago.days) if is_in_days else WrittenDate(ago=ago)
    if match := NUMERIC.fullmatch(text):
        return _parse_numeric(int(match[1]), int(match[3]), int(match[4]), is_dotted=match[2] == ".")
    text = re.sub(r"^(\d\d)(?=年)", r"20\1", text)
    text = re.sub(r" ?[年月] ?", "-", text).rstrip("日号 ")
    if match := re.fullmatch(r"(\d\d?)-(\d\d?)", text):
        month, day = int(match[1]), int(match[2])
        return WrittenDate(month_and_day=(month, day) if make_date(2000, month, day) else None)
    if match := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
        return WrittenDate(day=make_date(*map(int, match.groups())))
    return _parse_words(text) if re.search("[a-z]{3}", text) and len(text) < 50 else WrittenDate()


def _parse_numeric(first: int, second: int, year: int, is_dotted: bool) -> WrittenDate:
    year += 2000 if year < 70 else 1900 if year < 100 else 0
    day_first, month_first = make_date(year, second, first), make_date(year, first, second)
    if is_dotted or day_first == month_first:
        return WrittenDate(day=day_first)
    return WrittenDate(readings=(day_first, month_first))


def _parse_words(text: str) -> WrittenDate:
    from dateutil.parser import parse  # most files never need it

    try:
        # Whatever the text leaves out shows as a difference between the two.
        one, other = (parse(text, default=default, ignoretz=True) for default in LEAP_YEARS)
    except (ValueError, OverflowError):
        return WrittenDate()
    if (one.month, one.day) != (other.month, other.day):
        return WrittenDate()
    return WrittenDate(day=one.date()) if one == other else WrittenDate(month_and_day=(one.month, one.day))


def make_date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def find_latest(month_and_day: tuple[int, int], until: date) -> date:
    """Return the last date with that month and day, up to `until`."""
    candidates = (make_date(until.year - back, *month_and_day) for back in range(9))  # 29 February
    return next(day for day in candidates if day and day <= until)
