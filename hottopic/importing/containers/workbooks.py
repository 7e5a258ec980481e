"""Read Excel and OpenDocument workbooks."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from hottopic.errors import HottopicError
from hottopic.importing.columns.headers import SAMPLE_ROWS, find_header
from hottopic.importing.columns.layouts import Layout
from hottopic.importing.columns.rows import Chunk, name_cells, require_columns, take_cells
from hottopic.importing.columns.values import write_value
from hottopic.importing.containers.inputs import Input
from hottopic.importing.containers.sheet_sizes import shrink_workbook
from hottopic.importing.containers.streams import open_seekable

MAGIC = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # a zip file, and the older .xls
CHUNK_ROWS = 20_000


def recognise(source: Input) -> str | None:
    return "workbook" if source.head.startswith(MAGIC) else None


def read(source: Input) -> Iterator[Chunk]:
    """Read the sheet with the best header, and every other that names a text and a time too."""
    try:
        with open_seekable(source.path) as file:
            shrunk, row_numbers = shrink_workbook(file)
            workbook = CalamineWorkbook.from_filelike(shrunk)
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names]
    except CalamineError as error:
        raise HottopicError(f"the workbook cannot be read ({error}).") from None
    samples = [[_write_row(row) for _, row in islice(_number_rows(sheet), SAMPLE_ROWS)] for sheet in sheets]
    headers = [find_header(sample, source.chosen) for sample in samples]
    best = max(zip(headers, sheets, strict=True), key=lambda pair: (pair[0].merit, pair[1].height))[0]
    require_columns(best.layout, source.chosen)
    for sheet, header in zip(sheets, headers, strict=True):
        is_alike = header.layout.names == best.layout.names
        if is_alike or (header.first_row and "text" in header.layout.places and header.layout.has_time):
            numbered = islice(_number_rows(sheet), header.first_row, None)
            while some := list(islice(numbered, CHUNK_ROWS)):
                lines = [row_numbers.get(number, number) for number, _ in some]
                yield _take_chunk([row for _, row in some], lines, header.layout)


def _number_rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[Any]]]:
    """Yield the rows that hold anything, from column A, with their numbers."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    for number, row in enumerate(sheet.iter_rows(), 1):
        if row.count("") < len(row):
            yield number, margin + row


def _take_chunk(rows: list[list[Any]], lines: Sequence[int], layout: Layout) -> Chunk:
    for place in [*layout.places.get("created_at", []), *layout.places.get("date", [])]:
        # calamine gives midnight as a bare date. In a column that has times, it is a time.
        index = int(place[0]) - 1
        if any(isinstance(row[index], datetime) for row in rows):
            for row in rows:
                if type(row[index]) is date:
                    row[index] = datetime.combine(row[index], time())
    return Chunk(
        [take_cells(layout, rows)],
        lines,
        lambda row: "\t".join(_write_row(rows[row])),
        lambda row: name_cells(layout, rows[row]),
    )


def _write_row(row: list[Any]) -> list[str]:
    return [write_value(cell) or "" for cell in row]
