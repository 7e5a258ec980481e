"""Keep a workbook's memory in proportion to its content.

calamine holds a sheet as a full grid from its first cell to its last, so one stray cell can cost gigabytes.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.limits import (
    MAX_SHEET_CELLS,
    MAX_SPARSE_CELLS,
    MAX_WORKBOOK_BYTES,
    limit_unpacked_bytes,
)

BLOCK_BYTES = 8 << 20
LONG_SHEET_BYTES = 1 << 20
SMALL_AREA = 500_000  # cells whose memory does not matter
MIN_FILLED_SHARE = 0.02  # of a sheet that is not sparse
KEPT_COLUMNS = 26  # these never move, so that `--column text=6` means column F
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
CELL = re.compile(rb""" r=["']([A-Z]{1,3}\d{1,10})["']""")
CELL_OR_ROW = re.compile(rb""" r=["']([A-Z]{0,3})(\d{1,10})["'](?=[^<>]*>)""")
ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?![\w-])([^>]*)>")
ODS_REPEATS = re.compile(rb'-repeated="(\d{1,10})"')
XLSB_DIMENSIONS = re.compile(rb"\x94\x01\x10(.{16})", re.DOTALL)  # the record BrtWsDim


@dataclass
class Extent:
    """The rows and columns that a sheet uses, numbered from 1."""

    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)
    filled: int = 0

    @property
    def area(self) -> int:
        return max(self.rows, default=0) * max(self.columns, default=0)

    @property
    def is_sparse(self) -> bool:
        return self.filled < MIN_FILLED_SHARE * self.area


def shrink_workbook(file: IO[bytes]) -> tuple[IO[bytes], dict[int, int]]:
    """Return the workbook with the gaps in vast sheets closed, and the old number of each row that moved.

    Only .xlsx can be rewritten. A vast .xlsb or .ods is refused, and an .xls cannot be vast.
    """
    if not _is_zip(file):
        return file, {}
    with zipfile.ZipFile(file) as archive:
        packed = sum(entry.compress_size for entry in archive.infolist())
        room = min(limit_unpacked_bytes(packed), MAX_WORKBOOK_BYTES)
        if sum(entry.file_size for entry in archive.infolist()) > room:
            raise HottopicError(f"the workbook unpacks to over {room >> 20:,} MB; save its posts as CSV.")
        extents = _measure_sheets(archive)
        movable = {name: e for name, e in extents.items() if name.startswith("xl/") and name.endswith(".xml")}
        rows: dict[int, int] = {}
        columns: dict[int, int] = {}
        if sum(extent.area for extent in movable.values() if extent.is_sparse) > SMALL_AREA:
            rows, columns = _close_gaps(list(movable.values()))
            for name, extent in movable.items():
                extents[name] = Extent(
                    {*map(rows.__getitem__, extent.rows)},
                    {*map(columns.__getitem__, extent.columns)},
                    extent.filled,
                )
        _refuse_vast(list(extents.values()))
        shrunk = _rewrite(archive, set(movable), rows, columns) if rows else file
    shrunk.seek(0)
    return shrunk, {new: old for old, new in rows.items() if new != old}


def _is_zip(file: IO[bytes]) -> bool:
    start = file.read(2)
    file.seek(0)
    return start == b"PK"


def _refuse_vast(extents: list[Extent]) -> None:
    is_too_sparse = sum(extent.area for extent in extents if extent.is_sparse) > MAX_SPARSE_CELLS
    if is_too_sparse or sum(extent.area for extent in extents) > MAX_SHEET_CELLS:
        largest = max(extents, key=lambda extent: extent.area)
        last = f"{_spell_column(max(largest.columns))}{max(largest.rows)}"
        advice = "delete the stray cells far from its table, or " * is_too_sparse + "save it as CSV"
        raise HottopicError(
            f"a sheet reaches to {last}, which makes the workbook too large to read; {advice}."
        )


def _measure_sheets(archive: zipfile.ZipFile) -> dict[str, Extent]:
    """Return the extents by member name, or none if they are sure to be harmless."""
    names = archive.namelist()
    dense = {name for name in names if name.startswith("xl/worksheets/") and _is_plainly_dense(archive, name)}
    extents = {name: extent for name in names if name not in dense and (extent := _measure(archive, name))}
    if dense and sum(extent.area for extent in extents.values()) <= SMALL_AREA:
        return {}
    return extents | {name: extent for name in dense if (extent := _measure(archive, name))}


def _measure(archive: zipfile.ZipFile, name: str) -> Extent | None:
    if name == "content.xml":
        return _measure_ods(archive)
    if not re.fullmatch(r"xl/worksheets/[^/]+\.(xml|bin)", name):
        return None
    if name.endswith(".bin"):
        with archive.open(name) as sheet:
            found = XLSB_DIMENSIONS.search(sheet.read(1000))
        _, last_row, _, last_column = struct.unpack("<4I", found[1]) if found else (0, 0, 0, 0)
        return Extent({last_row + 1}, {last_column + 1}, archive.getinfo(name).file_size // 10)
    extent = Extent()
    for block in _read_whole_tags(archive, name):
        cells = pa.array(CELL.findall(block), pa.string())
        extent.filled += len(cells)
        extent.rows.update(pc.ascii_ltrim(cells, LETTERS).unique().cast(pa.int64()).to_pylist())
        extent.columns.update(map(_number_column, pc.ascii_rtrim(cells, "0123456789").unique().to_pylist()))
    return extent


def _is_plainly_dense(archive: zipfile.ZipFile, name: str) -> bool:
    """Spare a long sheet the listing of its cells, if its last row and longest column name bound its area."""
    size, last_row, width = archive.getinfo(name).file_size, 0, len(LETTERS)
    if size < LONG_SHEET_BYTES:
        return False
    for block in _read_whole_tags(archive, name):
        if last := CELL.match(block, max(block.rfind(b' r="'), 0)):
            last_row = max(last_row, int(last[1].lstrip(LETTERS.encode())))
        for letters, columns in [(2, 702), (3, 16_384)]:
            if width < columns:
                if not re.search(b'r="[A-Z]{%d}' % letters, block):
                    break
                width = columns
    return 0 < last_row * width <= min(size // 2, MAX_SHEET_CELLS)


def _measure_ods(archive: zipfile.ZipFile) -> Extent:
    """OpenDocument has no addresses, but repeats empty rows and cells. All its sheets are measured as one."""
    extent, row, column, last_filled_row = Extent(), 0, 0, 0
    for block in _read_whole_tags(archive, "content.xml"):
        for tag, attributes in ODS_TAG.findall(block):
            repeats = int(found[1]) if (found := ODS_REPEATS.search(attributes)) else 1
            if tag == b"table":
                row = last_filled_row
            elif tag == b"table-row":
                row, column = row + repeats, 0
            else:
                column += repeats
                if b"value-type" in attributes:
                    last_filled_row, extent.filled = row, extent.filled + 1
                    extent.columns.add(column)
    extent.rows.add(last_filled_row)
    return extent


def _read_whole_tags(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    with archive.open(name) as member:
        rest = b""
        while block := member.read(BLOCK_BYTES):
            end = block.rfind(b"<")
            if end < 0:
                yield rest + block
                rest = b""
            else:
                yield rest + block[:end]
                rest = block[end:]
        yield rest


def _close_gaps(extents: list[Extent]) -> tuple[dict[int, int], dict[int, int]]:
    """Return the new number of every row and column that any sheet uses."""
    rows = set().union(*(extent.rows for extent in extents))
    columns = set(range(1, KEPT_COLUMNS + 1)).union(*(extent.columns for extent in extents))
    return _renumber(rows), _renumber(columns)


def _renumber(numbers: set[int]) -> dict[int, int]:
    return {old: new for new, old in enumerate(sorted(numbers), 1)}


def _rewrite(
    archive: zipfile.ZipFile, sheets: set[str], rows: dict[int, int], columns: dict[int, int]
) -> IO[bytes]:
    letters = {_spell_column(old).encode(): _spell_column(new).encode() for old, new in columns.items()}

    def move(address: re.Match[bytes]) -> bytes:
        return b' r="%b%d"' % (letters.get(address[1], address[1]), rows.get(int(address[2]), 1))

    shrunk = io.BytesIO()
    with zipfile.ZipFile(shrunk, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in archive.namelist():
            with copy.open(name, "w", force_zip64=True) as member:
                for block in _read_whole_tags(archive, name):
                    if name in sheets:
                        block = CELL_OR_ROW.sub(move, re.sub(rb"<(\w+:)?dimension [^>]*/>", b"", block))
                    member.write(block)
    return shrunk


def _number_column(letters: str) -> int:
    return sum((LETTERS.index(letter) + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def _spell_column(number: int) -> str:
    return _spell_column((number - 1) // 26) + LETTERS[(number - 1) % 26] if number else ""
