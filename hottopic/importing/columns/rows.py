"""Raw rows: what every reader hands to the converter."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.columns.formats import Format
from hottopic.importing.columns.layouts import Layout, Place

EXACT_FLOATS = 2**53


@dataclass(frozen=True)
class Rows:
    """Rows of one format, as a column of strings for each field."""

    format: Format
    columns: dict[str, list[str]]  # the names that each field was read from
    values: dict[str, pa.Array]
    positions: np.ndarray  # within the chunk
    is_table: bool  # then it may have passed through a spreadsheet

    def get(self, name: str) -> pa.Array:
        return self.values[name] if name in self.values else pa.nulls(len(self.positions), pa.string())

    def quote(self, row: int) -> str:
        return str({name: column[row].as_py() for name, column in self.values.items()})


@dataclass(frozen=True)
class Chunk:
    """A stretch of input. `lines` and `quote` give the line and the content at each position."""

    groups: list[Rows]
    lines: Sequence[int] | np.ndarray
    quote: Callable[[int], str]
    skipped: list[tuple[int, str, str]] = field(default_factory=list)  # line, reason, content
    deleted: list[tuple[str, str]] = field(default_factory=list)  # namespace, id
    other_records: int = 0  # likes, follows, notices: neither posts nor faults


def take_rows(layout: Layout, get_column: Callable[[Place], pa.Array], count: int, is_table: bool) -> Rows:
    values = {}
    for name, places in layout.places.items():
        columns = [write_column(get_column(place)) for place in places]
        values[name] = pc.coalesce(*map(blank_to_null, columns), *columns) if columns[1:] else columns[0]
    return Rows(layout.format, layout.name_columns(), values, np.arange(count), is_table)


def take_cells(layout: Layout, cells: Sequence[Sequence[Any]]) -> Rows:
    """Take the rows of a table that is held as Python lists, which may be shorter than the header."""

    def get_column(place: Place) -> pa.Array:
        index = int(place[0]) - 1
        return write_values([row[index] if index < len(row) else None for row in cells])

    return take_rows(layout, get_column, len(cells), is_table=True)


def require_columns(layout: Layout, chosen: Mapping[str, str]) -> None:
    for name in (*chosen, "text"):
        if name not in layout.places:
            given = f"there is no column {chosen[name]!r}, so " if name in chosen else ""
            raise HottopicError(f"{given}{layout.explain_missing(name)}.")


def write_column(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """Write a column of any type as strings, so that one set of rules reads them all."""
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if pa.types.is_floating(column.type) or pa.types.is_nested(column.type):
        return write_values(column.to_pylist())
    if pa.types.is_timestamp(column.type) and not column.type.tz:
        dates = column.cast(pa.date32())
        column = dates if dates.cast(column.type).equals(column) else column
    try:
        return column.cast(pa.string())
    except pa.ArrowException:
        return write_values(column.to_pylist())


def write_values(values: list[Any]) -> pa.Array:
    is_whole = set(map(type, values)) <= {int, type(None)}
    try:
        return pa.array(values, pa.int64() if is_whole else pa.string()).cast(pa.string())
    except (pa.ArrowException, UnicodeError, OverflowError):
        return pa.array([write_value(value) for value in values], pa.string())


def write_value(value: Any) -> str | None:
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # mends lone surrogates
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float):
        if not math.isfinite(value):
            return None
        return str(int(value)) if value.is_integer() and abs(value) < EXACT_FLOATS else f"{value:.16g}"
    return None if value is None or isinstance(value, dict | list) else str(value)


def blank_to_null(column: pa.Array) -> pa.Array:
    return null_where(column, pc.equal(column, ""))


def null_where(column: pa.Array, mask: pa.Array) -> pa.Array:
    return pc.if_else(mask, pa.scalar(None, column.type), column) if mask.true_count else column


def to_mask(condition: pa.Array) -> np.ndarray:
    return condition.fill_null(False).to_numpy(zero_copy_only=False)


def map_distinct(column: pa.Array, function: Callable[[str], Any], result: pa.DataType) -> pa.Array:
    """Call a function once for each distinct value."""
    encoded = column.dictionary_encode()
    return pa.array(map(function, encoded.dictionary.to_pylist()), result).take(encoded.indices)


def find_bytes(column: pa.Array, wanted: bytes) -> pa.Array:
    """Tell which strings hold any of a few bytes, several times faster than a regular expression."""
    _, offsets, data = column.buffers()
    found = np.zeros(len(column), bool)
    if data:
        bounds = np.frombuffer(offsets, np.int32, len(column) + 1, column.offset * 4)
        codes = np.frombuffer(data, np.uint8)[bounds[0] : bounds[-1]]
        for code in wanted:
            found[np.searchsorted(bounds, np.flatnonzero(codes == code) + bounds[0], "right") - 1] = True
    return pa.array(found)


def rewrite_where(column: pa.Array, mask: pa.Array, function: Callable[[str], str | None]) -> pa.Array:
    """Call a function on the few values that need it."""
    if not mask.true_count:
        return column
    mask = mask.fill_null(False)
    return pc.replace_with_mask(column, mask, map_distinct(column.filter(mask), function, pa.string()))


def rewrite_matches(column: pa.Array, pattern: str, function: Callable[[str], str | None]) -> pa.Array:
    return rewrite_where(column, pc.match_substring_regex(column, pattern), function)
