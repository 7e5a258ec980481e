"""Decide when each post was written and seen, from all that its row says."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.columns.formats import BEIJING
from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.date_clues import Clues
from hottopic.importing.fields.ids import Ids
from hottopic.importing.fields.instants import NO_TIME, TimeContext, Times, read_times, to_instant
from hottopic.importing.fields.names import read_names
from hottopic.importing.fields.written_dates import find_zone_in_name
from hottopic.importing.limits import MAX_DAYS_AHEAD
from hottopic.importing.options import ReadOptions
from hottopic.string_columns import to_mask

EARLIEST = np.datetime64("1970-01-03", "us")  # before it lies zero, in any zone, which stands for unknown
CLOCK_DRIFT = np.timedelta64(10, "m")
NEEDS_CRAWL_TIME = "counts back from the time of the crawl; give it, as --collected-at '2025-03-31 18:30'"


def join_written_times(rows: Rows) -> pa.Array:
    """Return each row's time as one text, where a table has it in a date, a time and a zone column."""
    times = read_names(rows.get("created_at"))
    if "date" in rows.values:
        times = _add_dates(times, read_names(rows.get("date")))
    if "zone" in rows.values:
        zoned = pc.binary_join_element_wise(times, read_names(rows.get("zone")), " ")
        times = pc.coalesce(pc.if_else(pc.match_substring_regex(times, r":\d\d$"), zoned, times), times)
    return times


def _add_dates(times: pa.Array, dates: pa.Array) -> pa.Array:
    """Put the date before a bare clock, and in place of a time that is only an hour or a word."""
    is_clock = pc.match_substring_regex(times, r"^\D{0,2}\d\d?:\d\d[^/]{0,16}$")
    is_partial = pc.or_(is_clock, pc.match_substring_regex(times, r"^(\d{1,4}|\D*)$"))
    days = pc.replace_substring_regex(dates, r"[ T]00:00:00(\.0+)?$", "")  # as a spreadsheet holds a date
    lacks_clock = pc.and_not(is_clock, pc.match_substring(days, ":")).fill_null(False)
    dates = pc.if_else(lacks_clock, pc.binary_join_element_wise(days, times, " "), dates)
    return pc.coalesce(pc.if_else(is_partial, dates, times), dates, times)


def choose_zone(rows: Rows, options: ReadOptions) -> str | None:
    names = [*rows.columns.get("created_at", []), *rows.columns.get("date", [])]
    stated = find_zone_in_name(names[0], rows.format.timezone == BEIJING) if names else None
    return options.source_timezone or stated or rows.format.timezone


def read_post_times(
    rows: Rows, written: pa.Array, ids: Ids, options: ReadOptions, clues: Clues
) -> tuple[Times, np.ndarray]:
    """Return when the posts were written, and when they were seen if their rows say so."""
    unknown = np.full(len(written), NO_TIME)
    zone = choose_zone(rows, options)
    context = TimeContext(
        options, clues, zone, unknown, False, to_mask(pc.equal(ids.platforms, "weibo")), unknown
    )
    seen_at, indexed_at = (_read_side_times(rows, name, context) for name in ("seen_at", "indexed_at"))
    id_times = np.where(is_sane(ids.times), ids.times, NO_TIME)
    is_sure = rows.format.platform is not None
    times = read_times(
        written, replace(context, id_times=id_times, are_ids_sure=is_sure, crawl_times=seen_at)
    )

    # A Bluesky post has whatever time its client claimed.
    is_false = ~np.isnat(indexed_at) & ~(
        is_sane(times.instants) & (times.instants < indexed_at + CLOCK_DRIFT)
    )
    instants, is_date_only = np.where(is_false, indexed_at, times.instants), times.is_date_only & ~is_false
    is_absent = to_mask(written.is_null()) & np.isnat(instants)
    if options.day:
        instants[is_absent], is_date_only[is_absent] = options.day, True
    if is_sure:
        instants = np.where(np.isnat(instants) & (is_absent | rows.format.has_own_ids), id_times, instants)

    waiting = np.flatnonzero(times.needs_crawl_time & np.isnat(instants))
    if len(waiting) >= max(3, len(written) / 100):  # fewer are stray rows, which are skipped
        raise HottopicError(f"the time {written[waiting[0]].as_py()!r} {NEEDS_CRAWL_TIME}.")
    return replace(times, instants=instants, is_date_only=is_date_only & ~np.isnat(instants)), seen_at


def _read_side_times(rows: Rows, name: str, context: TimeContext) -> np.ndarray:
    if name not in rows.values:
        return context.crawl_times
    try:
        instants = read_times(read_names(rows.values[name]), replace(context, clues=Clues())).instants
    except HottopicError:  # an ambiguous crawl date is no reason to refuse the posts
        return context.crawl_times
    return np.where(is_sane(instants), instants, NO_TIME)


def is_sane(instants: np.ndarray) -> np.ndarray:
    latest = to_instant(datetime.now(UTC) + timedelta(days=MAX_DAYS_AHEAD), "UTC")
    return (instants >= EARLIEST) & (instants <= latest)
