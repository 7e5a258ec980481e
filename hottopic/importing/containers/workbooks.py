"""Read Excel and OpenDocument workbooks."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, time
from typing import IO, Any

from python_calamine import CalamineError, CalamineWorkbook

from hottopic.errors import HottopicError
from hottopic.importing.columns.headers import SAMPLE_ROWS, find_header
from hottopic.importing.columns.layouts import Layout
from hottopic.importing.columns.rows import Chunk, require_columns, take_cells
from hottopic.importing.columns.values import write_value

CHUNK_ROWS = 50_000


def read_workbook(file: IO[bytes], chosen: Mapping[str, str]) -> Iterator[Chunk]:
    """Read the sheet with the best header, and every other that names a text and a time too."""
    try:
        workbook = CalamineWorkbook.from_filelike(file)
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names]
    except CalamineError as error:
        raise HottopicError(f"the workbook cannot be read ({error}).") from None
    samples = [sheet.to_python(skip_empty_area=False, nrows=SAMPLE_ROWS) for sheet in sheets]
    headers = [find_header([_write_row(row) for row in sample], chosen) for sample in samples]
    best = max(zip(headers, sheets, strict=True), key=lambda pair: (pair[0].merit, pair[1].height))[0]
    require_columns(best.layout, chosen)
    for sheet, header in zip(sheets, headers, strict=True):
        is_alike = header.layout.names == best.layout.names
        if is_alike or (header.first_row and "text" in header.layout.places and header.layout.has_time):
            rows = sheet.to_python(skip_empty_area=False)
            for start in range(header.first_row, len(rows), CHUNK_ROWS):
                yield _take_chunk(rows[start : start + CHUNK_ROWS], start + 1, header.layout)


def _take_chunk(rows: list[list[Any]], first_line: int, layout: Layout) -> Chunk:
    for place in [*layout.places.get("created_at", []), *layout.places.get("date", [])]:
        # A time at midnight comes as a date, which it is not if its neighbours have times.
        index = int(place[0]) - 1
        if any(isinstance(row[index], datetime) for row in rows):
            for row in rows:
                if type(row[index]) is date:
                    row[index] = datetime.combine(row[index], time())
    lines = range(first_line, first_line + len(rows))
    return Chunk([take_cells(layout, rows)], lines, lambda row: "\t".join(_write_row(rows[row])))


def _write_row(row: list[Any]) -> list[str]:
    return [write_value(cell) or "" for cell in row]
