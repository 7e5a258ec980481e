"""Raw rows: what every reader hands to the converter."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.columns.formats import Format
from hottopic.importing.columns.layouts import GATHERED_FIELDS, UNAMBIGUOUS_FIELDS, Layout, Place
from hottopic.importing.columns.values import write_column, write_values
from hottopic.matrices.string_columns import blank_to_null, null_where
from hottopic.platforms import find_platform
from hottopic.platforms.platform import Platform
from hottopic.posts import COUNTS


class Skipped(NamedTuple):
    line: int
    reason: str  # holds none of the row's content
    content: str
    detail: str = ""  # the reason with the value at fault, if that says more


@dataclass(frozen=True)
class Rows:
    """Rows of one format, as a column of strings for each field."""

    format: Format
    columns: dict[str, list[str]]  # the names that each field was read from
    values: dict[str, pa.Array]
    positions: np.ndarray  # within the chunk
    is_table: bool  # then it may have passed through a spreadsheet
    unread: Sequence[str] = ()  # the names of the other columns

    @property
    def platform(self) -> Platform:
        return find_platform(self.format.platform)

    def get(self, name: str) -> pa.Array:
        return self.values[name] if name in self.values else pa.nulls(len(self.positions), pa.string())

    def filter(self, mask: np.ndarray) -> "Rows":
        values = {name: column.filter(mask) for name, column in self.values.items()}
        return replace(self, values=values, positions=self.positions[mask])

    def quote(self, row: int) -> str:
        return str({name: column[row].as_py() for name, column in self.values.items()})


@dataclass(frozen=True)
class Chunk:
    """A stretch of input. `lines`, `quote` and `read_cells` give what stands at each position."""

    groups: list[Rows]
    lines: Sequence[int] | np.ndarray
    quote: Callable[[int], str]
    read_cells: Callable[[int], Mapping[str, Any]]  # by column name
    skipped: list[Skipped] = field(default_factory=list)
    deleted: list[tuple[str, str]] = field(default_factory=list)  # namespace, id
    other_records: int = 0  # likes, follows, notices: neither posts nor faults


def take_rows(layout: Layout, get_column: Callable[[Place], pa.Array], count: int, is_table: bool) -> Rows:
    """Take the rows of a table that is held as columns."""
    values = {}
    for name, places in layout.places.items():
        columns = [write_column(get_column(place), name) for place in places]
        if not columns[1:]:
            values[name] = columns[0]
        elif name in GATHERED_FIELDS:
            values[name] = pc.binary_join_element_wise(*columns, "\n", null_handling="replace")
        else:
            if name in COUNTS:  # `replies` may list them, while another column counts them
                columns = [null_where(column, pc.starts_with(column, "[")) for column in columns]
            values[name] = pc.coalesce(*map(blank_to_null, columns), *columns)
    return Rows(layout.format, layout.column_names, values, np.arange(count), is_table, layout.unread_names)


def take_cells(layout: Layout, cells: Sequence[Sequence[Any]]) -> Rows:
    """Take the rows of a table that is held as Python lists, which may be shorter than the header."""

    def get_column(place: Place) -> pa.Array:
        index = int(place[0]) - 1
        return write_values([row[index] if index < len(row) else None for row in cells])

    return take_rows(layout, get_column, len(cells), is_table=True)


def name_cells(layout: Layout, row: Sequence[Any]) -> dict[str, Any]:
    return dict(zip(layout.names.values(), row, strict=False))


def merge_rivals(rows: Rows) -> Rows:
    """Accept two columns for one field as long as they never disagree."""
    for name in UNAMBIGUOUS_FIELDS:
        if (rival := f"rival_{name}") in rows.values:
            first, second = blank_to_null(rows.get(name)), blank_to_null(rows.values[rival])
            if pc.not_equal(first, second).true_count:
                names = " and ".join(repr(column) for column in (rows.columns[name][0], *rows.columns[rival]))
                option = "text" if name == "text" else "created_at"
                raise HottopicError(
                    f"{names} could each hold the {option}; give --column {option}=NAME_OR_NUMBER."
                )
            rows.values[name] = pc.coalesce(first, second, rows.get(name))
    return rows


def require_columns(layout: Layout, chosen: Mapping[str, str]) -> None:
    for name in (*chosen, "text"):
        if name not in layout.places:
            given = f"there is no column {chosen[name]!r}, so " if name in chosen else ""
            raise HottopicError(f"{given}{layout.explain_missing(name)}.")
