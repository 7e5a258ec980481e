"""Read CSV and TSV: well-formed blocks with Arrow, and the others row by row with the csv module."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from hottopic.importing.columns.headers import SAMPLE_ROWS, Header, find_header
from hottopic.importing.columns.layouts import Layout
from hottopic.importing.columns.rows import Chunk, Skipped, name_cells, require_columns, take_cells, take_rows
from hottopic.importing.containers.inputs import Input
from hottopic.importing.containers.text import TextFile
from hottopic.importing.limits import MAX_RECORD_BYTES

DELIMITERS = "\t,;|"  # a tie goes to the tab, so that commas stay inside a lone column of text
MAX_QUOTED_BYTES = 4 << 20  # a quotation mark still open after this much is taken as plain text

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    header: Header
    first_line: int  # of the data, from 0
    is_padded: bool  # with a space after each delimiter


def recognise(source: Input) -> str:
    """Any text may be a table, so this type is tried last."""
    delimiter = _find_dialect(source.text, tuple(source.chosen.items())).delimiter
    return f"{'TSV' if delimiter == chr(9) else 'CSV'} in {source.text.encoding}"


def read(source: Input) -> Iterator[Chunk]:
    dialect = _find_dialect(source.text, tuple(source.chosen.items()))
    layout = dialect.header.layout
    require_columns(layout, source.chosen)
    blocks = source.text.read_line_blocks()
    rest = b"".join(next(blocks).splitlines(keepends=True)[dialect.first_line :])
    line = dialect.first_line + 1
    for following in chain(blocks, [b""]):
        if rest:
            taken = _read_tidy(rest, line, layout, dialect, not following)
            chunk, rest, line = taken or _read_untidy(rest, line, layout, dialect, not following)
            yield chunk
        rest += following


@lru_cache(maxsize=1)
def _find_dialect(text: TextFile, chosen: tuple[tuple[str, str], ...]) -> Dialect:
    """Take the delimiter that gives the best header or, without one, the most rows of one width."""
    lines = list(islice(io.StringIO(text.head, newline=""), 20 * SAMPLE_ROWS)) or [""]

    def attempt(delimiter: str) -> tuple[tuple[object, ...], Dialect]:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        sample = [(row, reader.line_num) for row in islice(reader, SAMPLE_ROWS)]
        header = find_header([row for row, _ in sample], dict(chosen))
        width = len(header.layout.names)
        regular = sum(len(row) == width > 1 for row, _ in sample)
        first_line = sample[header.first_row - 1][1] if header.first_row else 0
        is_padded = lines[max(first_line - 1, 0)].count(f"{delimiter} ") >= width - 1 > 0
        return (header.merit, regular), Dialect(delimiter, header, first_line, is_padded)

    # A first line that names the text and more is the header. Trying other delimiters would parse whole rows
    # as dates, and load the month names of every language for nothing.
    _, likeliest = attempt(max(DELIMITERS, key=lines[0].count))
    if likeliest.header.first_row == 1 and likeliest.header.merit >= (True, 2):
        return likeliest
    present = [delimiter for delimiter in DELIMITERS if delimiter in text.head] or [","]
    return max(map(attempt, dict.fromkeys(["\t", *present])), key=lambda attempted: attempted[0])[1]


def _read_tidy(
    block: bytes, line: int, layout: Layout, dialect: Dialect, is_last: bool
) -> tuple[Chunk, bytes, int] | None:
    """Read a block whose quotes pair up and whose rows are whole. Return the rest and its line too."""
    codes = np.frombuffer(block, np.uint8)
    breaks, quotes = np.flatnonzero(codes == ord("\n")), np.flatnonzero(codes == ord('"'))
    last_lines = np.flatnonzero(np.searchsorted(quotes, breaks) % 2 == 0)
    if dialect.is_padded or not len(last_lines):
        return None
    bounds = np.append(0, breaks[last_lines] + 1)
    if len(block) - bounds[-1] > (0 if is_last else MAX_QUOTED_BYTES):
        return None
    # Unless each closing quote ends its cell, two stray quotes may enclose whole rows.
    after_closing = codes[quotes[quotes < bounds[-1]][1::2] + 1]
    if not np.isin(after_closing, list(f'"\r\n{dialect.delimiter}'.encode())).all():
        return None
    wanted = list({place[0] for places in layout.places.values() for place in places})
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(memoryview(block)[: bounds[-1]]),
            pyarrow.csv.ReadOptions(
                use_threads=False,
                block_size=len(block) + 1,
                column_names=[place[0] for place in layout.names],
            ),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.delimiter, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(wanted, pa.string()), include_columns=wanted
            ),
        )
    except pa.ArrowException:
        return None
    if len(table) != len(last_lines):
        return None
    rows = take_rows(layout, lambda place: table[place[0]], len(table), is_table=True)
    lines = line + np.append(0, last_lines + 1)

    def quote(row: int) -> str:
        return block[bounds[row] : bounds[row + 1]].decode(errors="replace").rstrip()

    def read_cells(row: int) -> dict[str, str]:
        reader = csv.reader(io.StringIO(quote(row), newline=""), delimiter=dialect.delimiter)
        return name_cells(layout, next(reader, []))

    chunk = Chunk([rows], lines, quote, read_cells)
    return chunk, block[bounds[-1] :], int(lines[-1])


def _read_untidy(
    block: bytes, line: int, layout: Layout, dialect: Dialect, is_last: bool
) -> tuple[Chunk, bytes, int]:
    lines = io.StringIO(block.decode(errors="replace"), newline="").readlines()
    width = len(layout.names)
    cells, spans, skipped, done = [], [], [], 0
    for row, start, done in _split_rows(lines, dialect, width, is_last):
        is_cut = is_last and done == len(lines) and not lines[-1].endswith(("\n", "\r"))
        if row is None or any(cell.strip() for cell in row[width:]) or (is_cut and len(row) < width):
            reason = "a quote is not closed" if row is None else f"it has {len(row)} cells, not {width}"
            skipped.append(Skipped(line + start, reason, "".join(lines[start:done]).rstrip()))
        elif any(row):
            cells.append(row)
            spans.append((start, done))
    chunk = Chunk(
        [take_cells(layout, cells)],
        [line + start for start, _ in spans],
        lambda row: "".join(lines[slice(*spans[row])]).rstrip(),
        lambda row: name_cells(layout, cells[row]),
        skipped,
    )
    return chunk, "".join(lines[done:]).encode(), line + done


def _split_rows(
    lines: list[str], dialect: Dialect, width: int, is_last: bool
) -> Iterator[tuple[list[str] | None, int, int]]:
    """Yield each row with its span of lines. A stray quote costs at most its own line."""
    start = 0
    while start < len(lines):
        origin = start
        remaining = map(lines.__getitem__, range(origin, len(lines)))
        reader = csv.reader(
            remaining, delimiter=dialect.delimiter, skipinitialspace=dialect.is_padded, strict=True
        )
        try:
            for row in reader:
                yield row, start, origin + reader.line_num
                start = origin + reader.line_num
        except csv.Error as error:
            is_open = "end of data" in str(error)
            if is_open and not is_last and sum(map(len, lines[start:])) < MAX_QUOTED_BYTES:
                return  # the next block may close it
            is_cut = is_open and start == len(lines) - 1
            yield None if is_cut else _split_line(lines[start], dialect.delimiter, width), start, start + 1
            start += 1


def _split_line(line: str, delimiter: str, width: int) -> list[str] | None:
    """Split a line whose quotes break the rules: they may be escaped with backslashes, or be plain text."""
    line = line.rstrip("\r\n")
    readings = [line.split(delimiter), next(csv.reader([line], delimiter=delimiter))]
    with suppress(csv.Error):
        readings.insert(0, next(csv.reader([line], delimiter=delimiter, escapechar="\\", strict=True)))
    if line.startswith('"') and line.endswith('"'):
        readings.insert(1, line[1:-1].split(f'"{delimiter}"'))
    return next((row for row in readings if len(row) == width), None)
