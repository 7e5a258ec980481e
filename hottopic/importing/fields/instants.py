"""Read a column of written times. The clocks are read as columns, the dates once each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.columns.formats import BEIJING
from hottopic.importing.fields.date_clues import Clues
from hottopic.importing.fields.written_dates import WrittenDate, find_latest, parse_written_date
from hottopic.importing.options import ReadOptions
from hottopic.posts import TIME
from hottopic.string_columns import null_where, rewrite_matches, to_mask

NO_TIME = np.datetime64("NaT", "us")
CLOCK = (
    r"^(?P<before>.*?)T?(?P<hour>\d\d?)[:时点](?P<minute>\d\d)分?"
    r"(?::?(?P<second>\d\d(?:\.\d+)?)(?:,\d{3}|秒)?)?(?P<after>(?:\D.*)?)$"
)
COMPACT = r"^((?:19|20)\d\d)([01]\d)([0-3]\d)(?:T?([0-2]\d)([0-5]\d)([0-5]\d)?(Z?))?$"
# With fewer digits before an exponent, a spreadsheet has rounded the time away.
NUMBER = r"^(\d{1,19}(\.\d+)?|\d\.\d{9,}[eE]\+?\d\d?)$"
EXCEL_EPOCH_DAYS = 25_569
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Times:
    instants: np.ndarray  # in UTC; NaT where not known
    is_date_only: np.ndarray
    needs_crawl_time: np.ndarray
    assumed_zones: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class TimeContext:
    """What may complete the times of some rows."""

    options: ReadOptions
    clues: Clues
    timezone: str | None  # as the user, the column's name or the format says
    id_times: np.ndarray
    are_ids_sure: bool  # else `id_times` only count where the written time bears them out
    is_weibo_id: np.ndarray
    crawl_times: np.ndarray


def read_times(texts: pa.Array, context: TimeContext) -> Times:
    no = np.zeros(len(texts), bool)
    with suppress(pa.ArrowInvalid):
        texts[:20].cast(TIME)  # a cast is slow to fail on every row
        return Times(to_instants(texts.cast(TIME)), no, no)

    epochs, texts = _split_numbers(_tidy(texts))
    if texts.null_count == len(texts):
        return Times(epochs, no, no)
    dates, codes, seconds, has_clock = _split_clocks(texts, context.timezone == BEIJING)

    def spread(name: str, dtype: str) -> np.ndarray:
        return np.array([getattr(written, name) for written in dates], dtype)[codes]

    zone = context.timezone or (BEIJING if any(written.is_chinese for written in dates) else "UTC")
    crawl_times = _find_crawl_times(context, zone)
    days = spread("day", "M8[D]")
    id_days, crawl_days = (_find_local_days(times, zone) for times in (context.id_times, crawl_times))
    is_open = np.array([_is_open(written) for written in dates])[codes]
    for row in np.flatnonzero(is_open):
        days[row] = _settle(dates[codes[row]], id_days[row], crawl_days[row], context, texts[row])

    half = spread("is_afternoon", "f8")
    seconds = np.where(np.isnan(half), seconds, seconds % 43_200 + half * 43_200)
    local = days + (seconds * 1e6).round().astype("m8[us]")
    offsets = spread("offset", "m8[us]")
    is_unzoned = np.isnat(offsets) & ~np.isnat(local) & has_clock
    instants = np.where(is_unzoned, _to_utc(local, zone), local - np.where(np.isnat(offsets), 0, offsets))
    zones = np.full(len(texts), zone, object)
    if not context.timezone:  # in a table that does not name its platform, the ids may
        in_beijing = _to_utc(local, BEIJING)
        is_weibo = (
            is_unzoned & context.is_weibo_id & (abs(in_beijing - context.id_times) < np.timedelta64(2, "m"))
        )
        instants[is_weibo], zones[is_weibo] = in_beijing[is_weibo], BEIJING

    ago = spread("ago", "m8[us]")
    is_relative = ~np.isnat(ago)
    instants[is_relative] = (crawl_times - ago)[is_relative]
    if context.are_ids_sure:
        instants = np.where(is_relative & ~np.isnat(context.id_times), context.id_times, instants)
    counts_back = (
        np.array([bool(w.month_and_day) or w.days_ago is not None for w in dates])[codes] | is_relative
    )
    return Times(
        np.where(np.isnat(epochs), instants, epochs),
        ~has_clock & ~np.isnat(days),
        counts_back & np.isnat(instants),
        set(zones[is_unzoned]),
    )


def list_dates(texts: pa.Array) -> Iterator[WrittenDate]:
    return iter(_split_clocks(_tidy(texts), is_in_china=False)[0])


def to_instants(times: pa.Array) -> np.ndarray:
    return times.to_numpy(zero_copy_only=False).copy()


def to_instant(moment: datetime, zone: str) -> np.datetime64:
    if moment.tzinfo:
        return np.datetime64(moment.astimezone(UTC).replace(tzinfo=None), "us")
    return _to_utc(np.array([moment], "M8[us]"), zone)[0]


def _tidy(texts: pa.Array) -> pa.Array:
    texts = null_where(texts, pc.greater(pc.binary_length(texts), 200))
    return rewrite_matches(texts, r"[^ -~]", lambda text: " ".join(text.translate(_HALF_WIDTH).split()))


_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x200B: 0x20}


def _split_numbers(texts: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """Return the Unix times, and the other texts, with 20250331 and Excel's day numbers spelled out."""
    is_compact = pc.match_substring_regex(texts, COMPACT)
    if is_compact.true_count:
        spelled = pc.replace_substring_regex(texts, COMPACT, r"\1-\2-\3 \4:\5\6\7")
        texts = pc.if_else(is_compact, pc.utf8_rtrim(spelled, " :"), texts)
    is_number = pc.match_substring_regex(texts, NUMBER)
    numbers = null_where(texts, pc.invert(is_number)).cast(pa.float64()).to_numpy(zero_copy_only=False)
    scale = np.select(
        [numbers >= limit for limit in (1e19, 1e17, 1e14, 1e11, 1e8)], [np.nan, 1e-3, 1, 1e3, 1e6], np.nan
    )
    epochs = (numbers * scale).round().astype("m8[us]") + np.datetime64(0, "us")
    texts = null_where(texts, is_number)
    is_serial = (numbers > EXCEL_EPOCH_DAYS) & (numbers < 80_000)
    if is_serial.any():
        serials = numbers[is_serial] - EXCEL_EPOCH_DAYS
        moments = (serials * 86_400).round().astype("m8[s]") + np.datetime64(0, "s")
        spelled = np.datetime_as_string(moments, "s" if (serials % 1).any() else "D")
        texts = pc.replace_with_mask(texts, pa.array(is_serial), pa.array(spelled.tolist()))
    return epochs, texts


def _split_clocks(
    texts: pa.Array, is_in_china: bool
) -> tuple[list[WrittenDate], np.ndarray, np.ndarray, np.ndarray]:
    """Return the distinct dates, and for each row its date, seconds since midnight and whether it has any."""
    parts = pc.extract_regex(texts, CLOCK)
    before, *clock, after = parts.flatten()
    hour, minute, second = (
        null_where(part, pc.equal(part, "")).cast(pa.float64()).fill_null(0).to_numpy() for part in clock
    )
    seconds = np.where(
        (hour < 24) & (minute < 60) & (second < 61), hour * 3600 + minute * 60 + second, np.nan
    )
    around = pc.coalesce(pc.binary_join_element_wise(before, after, "\n"), texts, "?").dictionary_encode()
    dates = [
        parse_written_date(*text.partition("\n")[::2], is_in_china) for text in around.dictionary.to_pylist()
    ]
    return dates, around.indices.to_numpy(), seconds, to_mask(parts.is_valid())


def _is_open(written: WrittenDate) -> bool:
    return (
        bool(written.readings or written.month_and_day or written.is_absent) or written.days_ago is not None
    )


def _settle(
    written: WrittenDate, id_day: date | None, crawl_day: date | None, context: TimeContext, text: pa.Scalar
) -> date | None:
    """Complete a date from the post's id, the user's flags or the rest of the file."""
    if written.is_absent:
        return context.options.day
    if written.readings:
        return _choose_reading(written.readings, id_day, context, text)
    if written.month_and_day:
        if id_day and abs((day := find_latest(written.month_and_day, id_day + DAY)) - id_day) <= DAY:
            return day
        until = crawl_day or context.clues.last_possible_day
        return find_latest(written.month_and_day, until) if until else None
    if id_day and context.are_ids_sure:
        return id_day
    return crawl_day - DAY * (written.days_ago or 0) if crawl_day else None


def _choose_reading(
    readings: tuple[date | None, date | None], id_day: date | None, context: TimeContext, text: pa.Scalar
) -> date | None:
    day_first, month_first = readings
    is_day_first = context.options.is_day_first
    if is_day_first is None:
        if not (day_first and month_first):
            return day_first or month_first
        for day in (day_first, month_first):
            if id_day and abs(day - id_day) <= DAY:
                return day
        is_day_first = context.clues.is_day_first
    if is_day_first is None:
        raise HottopicError(
            f"the date {text.as_py()!r} may be {day_first} or {month_first}, and the other dates do not "
            "settle it; give --column created_at=NAME:day-first or created_at=NAME:month-first."
        )
    return day_first if is_day_first else month_first


def _find_crawl_times(context: TimeContext, zone: str) -> np.ndarray:
    moment = context.options.collected_at or context.clues.collected_at
    fallback = to_instant(moment, zone) if moment else NO_TIME
    return np.where(np.isnat(context.crawl_times), fallback, context.crawl_times)


def _find_local_days(instants: np.ndarray, zone: str) -> list[date | None]:
    if np.isnat(instants).all():
        return [None] * len(instants)
    local = pc.local_timestamp(pa.array(instants).cast(pa.timestamp("us", tz=zone)))
    return to_instants(local).astype("M8[D]").tolist()


def _to_utc(local: np.ndarray, zone: str) -> np.ndarray:
    if zone == "UTC":
        return local
    return to_instants(pc.assume_timezone(pa.array(local), zone, ambiguous="earliest", nonexistent="latest"))
