"""Decide when each post was written and seen, from all that its row says."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pyarrow as pa

from hottopic.errors import HottopicError
from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.ids import NO_TIME, Ids, date_links, read_ids
from hottopic.importing.fields.names import read_names
from hottopic.importing.fields.times.clues import Clues
from hottopic.importing.fields.times.columns import join_written_times
from hottopic.importing.fields.times.instants import TimeContext, Times, read_times, to_instant
from hottopic.importing.limits import MAX_DAYS_AHEAD
from hottopic.importing.options import ReadOptions
from hottopic.matrices.string_columns import to_mask

EARLIEST = np.datetime64("1970-01-03", "us")  # tools write an unknown time as zero, in any zone
CLOCK_DRIFT = np.timedelta64(10, "m")
NEEDS_CRAWL_TIME = "counts back from the time of the crawl; give it, as --collected-at '2025-03-31 18:30'"
NEEDS_ZONE = "names a zone that is unknown or ambiguous; give it, as --source-timezone Asia/Kolkata"
MAX_STRAY_ROWS, MAX_STRAY_SHARE = 2, 0.01


def read_post_times(
    rows: Rows, written: pa.Array, ids: Ids, options: ReadOptions, clues: Clues
) -> tuple[Times, np.ndarray]:
    """Return when the posts were written, and when they were seen if their rows say so."""
    unknown = np.full(len(written), NO_TIME)
    context = TimeContext(rows, options, clues, lambda: unknown, unknown)
    seen_at, indexed_at = (_read_side_times(rows, name, context) for name in ("seen_at", "indexed_at"))
    context = replace(context, find_id_times=lambda: _find_id_times(rows, ids), crawl_times=seen_at)
    times = read_times(written, context)
    if rows.format.mixes_networks and times.assumed_zones and _seek_offsets(options, clues):
        times = read_times(written, context)

    # A Bluesky post has whatever time its client claimed.
    is_false = ~np.isnat(indexed_at) & ~(
        is_sane(times.instants) & (times.instants < indexed_at + CLOCK_DRIFT)
    )
    instants, is_date_only = np.where(is_false, indexed_at, times.instants), times.is_date_only & ~is_false
    is_absent = to_mask(written.is_null()) & np.isnat(instants)
    if options.day:
        instants[is_absent], is_date_only[is_absent] = options.day, True
    if context.are_ids_sure:
        takes_id_time = np.isnat(instants) & is_sane(ids.times) & (is_absent | rows.format.has_own_ids)
        instants = np.where(takes_id_time, ids.times, instants)

    for needs, problem in [(times.needs_crawl_time, NEEDS_CRAWL_TIME), (times.needs_zone, NEEDS_ZONE)]:
        waiting = np.flatnonzero(needs & np.isnat(instants))
        if len(waiting) > MAX_STRAY_ROWS and len(waiting) >= MAX_STRAY_SHARE * len(written):
            raise HottopicError(f"{name_time(written[waiting[0]].as_py())} {problem}.")
    return replace(times, instants=instants, is_date_only=is_date_only & ~np.isnat(instants)), seen_at


def name_time(written: str) -> str:
    """Quote a time for a message, unless it may be somebody's words, which must not reach a log."""
    words = re.findall(r"[^\W\d]+", written)
    could_be_time = len(words) <= (4 if re.search(r"\d", written) else 1) and all(
        len(word) <= (10 if word.isascii() else 4) for word in words
    )
    return f"the time {written[:50]!r}" if could_be_time else "the time, which holds other text,"


def is_sane(instants: np.ndarray) -> np.ndarray:
    latest = to_instant(datetime.now(UTC) + timedelta(days=MAX_DAYS_AHEAD), "UTC")
    return (instants >= EARLIEST) & (instants <= latest)


def _find_id_times(rows: Rows, ids: Ids) -> np.ndarray:
    """Return the time in each row's id or, where that holds none, in its link."""
    times = np.where(is_sane(ids.times), ids.times, NO_TIME)
    if "url" in rows.values and np.isnat(times).any():
        in_links = date_links(rows.get("url"))
        times = np.where(np.isnat(times) & is_sane(in_links), in_links, times)
    return times


def _seek_offsets(options: ReadOptions, clues: Clues) -> bool:
    """Read ahead, once, for rows whose ids show the zone. A file may begin with thousands that have none."""
    if clues.has_sought_offsets or options.source_timezone:
        return False
    clues.has_sought_offsets = True
    for rows in clues.read_rows():
        with suppress(HottopicError):  # it is raised again when these rows have their turn
            read_post_times(rows, join_written_times(rows), read_ids(rows), options, clues)
        if len(clues.shown_offsets):
            return True
    return False


def _read_side_times(rows: Rows, name: str, context: TimeContext) -> np.ndarray:
    if name not in rows.values:
        return context.crawl_times
    try:
        instants = read_times(read_names(rows.values[name]), replace(context, clues=Clues())).instants
    except HottopicError:  # an ambiguous crawl date is no reason to refuse the posts
        return context.crawl_times
    return np.where(is_sane(instants), instants, NO_TIME)
