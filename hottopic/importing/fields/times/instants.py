"""Turn a column of written times into instants in UTC."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.ids import NO_TIME
from hottopic.importing.fields.times.clocks import Split, split_clocks, split_numbers, tidy_times, unquote
from hottopic.importing.fields.times.clues import Clues
from hottopic.importing.fields.times.dates import Readings, WrittenDate, find_latest
from hottopic.importing.fields.times.order import DAY_FIRST, MONTH_FIRST, YEAR_FIRST, drop_future
from hottopic.importing.fields.times.zones import BEIJING, TOKYO, find_zone_in_name, to_utc, write_offset
from hottopic.importing.options import ReadOptions
from hottopic.posts import TIME

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Times:
    instants: np.ndarray  # in UTC; NaT where not known
    is_date_only: np.ndarray
    needs_crawl_time: np.ndarray
    needs_zone: np.ndarray
    assumed_zones: set[str] = field(default_factory=set)
    shown_zones: set[str] = field(default_factory=set)  # by the posts' ids


@dataclass(frozen=True)
class TimeContext:
    """What may complete the times of some rows."""

    rows: Rows
    options: ReadOptions
    clues: Clues
    find_id_times: Callable[[], np.ndarray]  # from the rows' ids or links; NaT where they hold none
    crawl_times: np.ndarray

    @property
    def are_ids_sure(self) -> bool:
        """If not, the time in an id counts only where the written time bears it out."""
        return self.rows.format.platform is not None


def read_times(texts: pa.Array, context: TimeContext) -> Times:
    """Read ISO times with zones, or Unix times, as a column. Only other spellings need the context."""
    none, texts = np.zeros(len(texts), bool), unquote(texts)
    with suppress(pa.ArrowInvalid):
        texts[:20].cast(TIME)  # a cast is slow to fail on every row
        return Times(texts.cast(TIME).to_numpy(zero_copy_only=False).copy(), none, none, none)

    epochs, texts = split_numbers(tidy_times(texts))
    if texts.null_count == len(texts):
        return Times(epochs, none, none, none)
    zone = choose_zone(context.rows, context.options, context.clues)
    split = split_clocks(texts, zone == BEIJING)
    zone = zone or _find_zone_of_script(split, context)
    id_times, crawl_times = context.find_id_times(), _find_crawl_times(context, zone)
    days = _find_days(split, zone, id_times, crawl_times, context)

    local = days + (split.seconds * 1e6).round().astype("m8[us]")
    offsets = split.spread("offset", "m8[us]")
    is_unzoned = np.isnat(offsets) & ~np.isnat(local) & split.has_clock
    shown = _find_shown_offsets(np.where(is_unzoned, local, NO_TIME), id_times, context)
    offsets = np.where(np.isnat(shown), offsets, shown)
    is_assumed = is_unzoned & np.isnat(shown)
    instants = np.where(is_assumed, to_utc(local, zone), local - np.where(np.isnat(offsets), 0, offsets))
    needs_zone = is_assumed & split.spread("has_unknown_zone", "?") & (not context.options.source_timezone)
    instants[needs_zone] = NO_TIME

    ago = split.spread("ago", "m8[us]")
    is_relative = ~np.isnat(ago)
    instants[is_relative] = (crawl_times - ago)[is_relative]
    if context.are_ids_sure:
        instants = np.where(is_relative & ~np.isnat(id_times), id_times, instants)
    return Times(
        np.where(np.isnat(epochs), instants, epochs),
        ~split.has_clock & ~np.isnat(days),
        split.spread("counts_back", "?") & np.isnat(instants),
        needs_zone,
        {zone} if is_assumed.any() else set(),
        {write_offset(offset) for offset in np.unique(shown[~np.isnat(shown)]).tolist()},
    )


def choose_zone(rows: Rows, options: ReadOptions, clues: Clues) -> str | None:
    """Return the zone that the user, the column's name or the format gives, in that order."""
    names = [*rows.columns.get("created_at", []), *rows.columns.get("date", [])]
    usual = rows.format.timezone
    if usual == BEIJING and not rows.format.platform and clues.is_japanese(rows):
        usual = TOKYO
    stated = find_zone_in_name(names[0], usual == BEIJING) if names else None
    return options.source_timezone or stated or usual


def to_instant(moment: datetime, zone: str) -> np.datetime64:
    if moment.tzinfo:
        return np.datetime64(moment.astimezone(UTC).replace(tzinfo=None), "us")
    return to_utc(np.array([moment], "M8[us]"), zone)[0]


def _find_zone_of_script(split: Split, context: TimeContext) -> str:
    scripts = {written.script for written in split.dates if written != WrittenDate(script=written.script)}
    if "han" in scripts:
        return TOKYO if context.clues.is_japanese(context.rows) else BEIJING
    return TOKYO if "hangul" in scripts else "UTC"  # Korea keeps the same time as Japan


def _find_shown_offsets(local: np.ndarray, id_times: np.ndarray, context: TimeContext) -> np.ndarray:
    """Return the offset from UTC that each row's id shows or, failing that, the ids of rows near in time."""
    if context.options.source_timezone:
        return np.full(len(local), np.timedelta64("NaT", "us"))
    shown = context.clues.shown_offsets
    seconds = shown.learn(local, id_times)
    if len(shown) and (is_unknown := np.isnan(seconds) & ~np.isnat(local)).any():
        seconds[is_unknown] = shown.find_nearest(local[is_unknown])
    return (seconds * 1e6).astype("m8[us]")


def _find_days(
    split: Split, zone: str, id_times: np.ndarray, crawl_times: np.ndarray, context: TimeContext
) -> np.ndarray:
    days, is_open = split.spread("day", "M8[D]"), split.spread("is_open", "?")
    if not is_open.any():
        return days
    id_days, crawl_days = (_find_local_days(times[is_open], zone) for times in (id_times, crawl_times))
    cases = list(zip(split.codes[is_open].tolist(), id_days, crawl_days, strict=True))
    settled = {case: _settle(split.dates[case[0]], *case[1:], zone, context) for case in dict.fromkeys(cases)}
    as_numpy = {case: np.datetime64(day, "D") for case, day in settled.items()}
    days[is_open] = [as_numpy[case] for case in cases]
    return days


def _settle(
    written: WrittenDate, id_day: date | None, crawl_day: date | None, zone: str, context: TimeContext
) -> date | None:
    """Complete a date from the post's id, the user's flags or the rest of the file."""
    if written.is_absent:
        return context.options.day
    if written.readings:
        return _choose_reading(written.readings, written.spelling, id_day, zone, context)
    if written.month_and_day:
        if id_day and abs((day := find_latest(written.month_and_day, id_day + DAY)) - id_day) <= DAY:
            return day
        until = crawl_day or context.clues.last_possible_day
        return find_latest(written.month_and_day, until) if until else None
    if id_day and context.are_ids_sure:
        return id_day
    return crawl_day - DAY * (written.days_ago or 0) if crawl_day else None


def _choose_reading(
    readings: Readings, spelling: str, id_day: date | None, zone: str, context: TimeContext
) -> date | None:
    options = context.options
    if options.is_year_first:
        return readings.year_first
    if options.is_day_first is not None:
        # A dotted date has no reading with the month first.
        return readings[DAY_FIRST if options.is_day_first or "." in spelling else MONTH_FIRST]
    possible = list(dict.fromkeys(filter(None, drop_future(readings) if readings.year_first else readings)))
    if len(possible) == 1:
        return possible[0]
    for day in possible:
        if id_day and abs(day - id_day) <= DAY:
            return day
    is_east_asian = zone in (BEIJING, TOKYO) or context.rows.format.timezone in (BEIJING, TOKYO)
    custom = DAY_FIRST if context.rows.format.is_day_first else YEAR_FIRST if is_east_asian else None
    if (order := context.clues.find_order(custom)) is not None:
        return readings[order]
    orders = [name.replace("_", "-") for name, day in readings._asdict().items() if day in possible]
    raise HottopicError(
        f"the date {spelling!r} may be {' or '.join(map(str, possible))}, and the other dates do not settle "
        f"it; give --column {' or '.join(f'created_at=NAME:{order}' for order in orders)}."
    )


def _find_crawl_times(context: TimeContext, zone: str) -> np.ndarray:
    moment = context.options.collected_at or context.clues.collected_at
    fallback = to_instant(moment, zone) if moment else NO_TIME
    return np.where(np.isnat(context.crawl_times), fallback, context.crawl_times)


def _find_local_days(instants: np.ndarray, zone: str) -> list[date | None]:
    if np.isnat(instants).all():
        return [None] * len(instants)
    local = pc.local_timestamp(pa.array(instants).cast(pa.timestamp("us", tz=zone)))
    return local.to_numpy(zero_copy_only=False).astype("M8[D]").tolist()
