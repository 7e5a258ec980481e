"""Join a time that a table spreads over several columns."""

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.names import read_names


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
    is_clock = pc.match_substring_regex(times, r"^\D{0,3}\d\d?[:h時时]\d\d[^/]{0,16}$|^\d\d?\.\d\d( \pL+)?$")
    is_partial = pc.or_(is_clock, pc.match_substring_regex(times, r"^(\d{1,4}|\D*)$"))
    days = pc.replace_substring_regex(dates, r"[ T]00:00:00(\.0+)?$", "")  # as a spreadsheet holds a date
    lacks_clock = pc.and_not(is_clock, pc.match_substring(days, ":")).fill_null(False)
    dates = pc.if_else(lacks_clock, pc.binary_join_element_wise(days, times, " "), dates)
    return pc.coalesce(pc.if_else(is_partial, dates, times), dates, times)
