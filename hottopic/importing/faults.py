"""Find the rows that cannot be posts.

A reason is stored, so it never holds any of the row. Its detail, which only the terminal shows, may.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.times.instants import Times
from hottopic.importing.fields.times.posts import NEEDS_CRAWL_TIME, NEEDS_ZONE, is_sane, name_time
from hottopic.importing.limits import MAX_DAYS_AHEAD, MAX_ID_BYTES, MAX_TEXT_CHARACTERS
from hottopic.matrices.string_columns import to_mask

NO_TEXT = "the text is missing"
NO_TIME_COLUMN = "no column holds created_at, the time; give --column created_at=NAME_OR_NUMBER, or --day"


def find_faults(rows: Rows, posts: pa.Table, written: pa.Array, times: Times) -> dict[int, tuple[str, str]]:
    """Return the reason and the detail for each bad row, by its position in `posts`."""
    faults = {
        row: _explain_time(rows, written[row].as_py(), times, row)
        for row in np.flatnonzero(~is_sane(times.instants)).tolist()
    }
    ids, text = (posts[name].chunk(0) for name in ("id", "text"))
    is_long = pc.greater(pc.binary_length(text), MAX_TEXT_CHARACTERS)
    if is_long.true_count:  # counting characters takes longer than counting bytes
        is_long = pc.greater(pc.utf8_length(text), MAX_TEXT_CHARACTERS)
    for mask, reason in [
        (pc.greater(pc.binary_length(ids), MAX_ID_BYTES), f"the id is over {MAX_ID_BYTES} bytes long"),
        (is_long, f"the text is over {MAX_TEXT_CHARACTERS:,} characters long"),
        # An empty text is a picture without words, but with no time either it is an empty row.
        (pc.or_kleene(text.is_null(), pc.and_(pc.equal(text, ""), written.is_null())), NO_TEXT),
    ]:
        faults |= dict.fromkeys(np.flatnonzero(to_mask(mask)).tolist(), (reason, ""))
    return faults


def _explain_time(rows: Rows, written: str | None, times: Times, row: int) -> tuple[str, str]:
    if written is None:
        return "created_at is empty" if rows.columns.keys() & {"created_at", "date"} else NO_TIME_COLUMN, ""
    if not np.isnat(times.instants[row]):
        problem = f"is before 1970 or over {MAX_DAYS_AHEAD} days ahead"
    elif times.needs_crawl_time[row]:
        problem = NEEDS_CRAWL_TIME
    else:
        problem = NEEDS_ZONE if times.needs_zone[row] else "cannot be read as a date"
    return f"the time {problem}", f"{name_time(written)} {problem}"
