"""Find the header of a table among its first rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

import pyarrow as pa

from hottopic.importing.columns.layouts import Layout, find_table_layout
from hottopic.importing.fields.times.clocks import list_dates

SAMPLE_ROWS = 40
TITLE_ROWS = 5
MAX_DATED_COLUMNS = 100
MAX_NAME_LENGTH = 100
DATA = re.compile(r"\d[:/.月-]\d|^\d{5}")


@dataclass(frozen=True)
class Header:
    layout: Layout
    first_row: int  # of the data; 0 if there is no header
    merit: tuple[bool, int]  # whether it names the text, and how many fields it names


def find_header(rows: Sequence[Sequence[str]], chosen: Mapping[str, str]) -> Header:
    """Take the row that names the most fields. Titles and notes above it are passed over."""
    by_name = {field: name for field, name in chosen.items() if not name.isdecimal()}
    best, merit = 0, (False, 0)
    for index, row in enumerate(rows[:SAMPLE_ROWS]):
        found = find_table_layout([cell[:MAX_NAME_LENGTH] for cell in row], by_name).main_fields
        # A row of data may hold one usual name by chance, such as a cell that says "post".
        is_header = len(found) > 1 or (index < TITLE_ROWS and not any(map(DATA.search, row)))
        if is_header and ("text" in found, len(found)) > merit:
            best, merit = index, ("text" in found, len(found))
        if merit >= (True, 4):
            break
    if merit[1] > 1 or merit[0] or (merit[1] and best == 0):
        return Header(find_table_layout(rows[best], chosen), best + 1, merit)
    return Header(_number_columns([row for row in rows if any(row)], chosen), 0, (False, 0))


def _number_columns(rows: Sequence[Sequence[str]], chosen: Mapping[str, str]) -> Layout:
    """Lay out a table without a header. If only one column holds dates, that is the time."""
    width = mode(map(len, rows)) if rows else 0
    rows = [row for row in rows if len(row) == width]
    dated = [
        str(index + 1)
        for index in range(min(width, MAX_DATED_COLUMNS))
        if _holds_dates([row[index] for row in rows])
    ]
    if len(dated) == 1:
        chosen = {"created_at": dated[0], **chosen}
    layout = find_table_layout([""] * width, chosen)
    if not {"text", *chosen} <= layout.places.keys():  # the error will show the first row's cells instead
        return Layout(
            layout.format, layout.places, dict(zip(layout.names, rows[0] if rows else [], strict=True))
        )
    return layout


def _holds_dates(cells: list[str]) -> bool:
    dates = (next(list_dates(pa.array([cell]))) for cell in cells)
    return (
        sum(bool(date.day or date.readings or date.month_and_day or date.ago) for date in dates)
        > len(cells) / 2
    )
