"""Decide whether the dates of a file, such as 01/02/03, begin with the day, the month or the year."""

import re
from collections.abc import Collection
from datetime import date, timedelta

from hottopic.importing.fields.times.dates import Readings, WrittenDate
from hottopic.importing.limits import MAX_DAYS_AHEAD

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = range(3)  # positions in `Readings`
# Days read as years scatter a few weeks of posts over decades.
MIN_SPAN_RATIO = 10


def drop_future(readings: Readings) -> Readings:
    """Drop the readings that cannot have happened yet, unless that is all of them."""
    latest = date.today() + timedelta(days=MAX_DAYS_AHEAD)
    past = Readings(*(day if day and day <= latest else None for day in readings))
    return past if any(past) else readings


def find_order(dates: Collection[WrittenDate], custom: int | None) -> int | None:
    """Return the order in which all the dates make sense, or None if that leaves several.

    `custom` is the order that goes with the file's language or tool. It decides only what the dates do not.
    """
    written = [(each.spelling, drop_future(each.readings)) for each in dates if each.readings]
    days = {order: [day for _, readings in written if (day := readings[order])] for order in range(3)}
    spans = {
        order: max(found) - min(found) for order, found in days.items() if len(found) == len(written) > 0
    }
    spellings = [spelling for spelling, _ in written]
    if YEAR_FIRST in spans and len(spans) > 1:
        year_first = spans.pop(YEAR_FIRST)
        if year_first * MIN_SPAN_RATIO < min(spans.values()):
            return YEAR_FIRST
        if year_first <= min(spans.values()) * MIN_SPAN_RATIO:
            is_later = all(_is_latest(readings, YEAR_FIRST) for _, readings in written)
            if custom == YEAR_FIRST:
                return YEAR_FIRST if is_later else None
            if is_later and "-" in spellings[0]:  # with dashes, people anywhere may put the year first
                return None
    if len(spans) == 1:
        return next(iter(spans))
    # Excel in the United States writes 3/10/2026 even under Spanish names, but never 03/10/2026.
    is_padded = any(re.search(r"\b0\d\D", spelling) for spelling in spellings)
    is_unpadded = any(re.search(r"\b\d\D", spelling) for spelling in spellings)
    return DAY_FIRST if custom == DAY_FIRST and custom in spans and is_padded and not is_unpadded else None


def _is_latest(readings: Readings, order: int) -> bool:
    return readings[order] == max(filter(None, readings))
