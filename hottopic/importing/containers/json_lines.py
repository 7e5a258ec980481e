"""Read JSON Lines: flat records with Arrow, and others one by one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.json

from hottopic.importing.columns.layouts import Layout
from hottopic.importing.columns.rows import Chunk, Skipped, take_rows
from hottopic.importing.containers.inputs import Input
from hottopic.importing.containers.json_documents import (
    LENIENT,
    OPENING,
    blank_last_commas,
    explain_damage,
    skip_pattern,
)
from hottopic.importing.containers.records import RecordReader
from hottopic.importing.limits import MAX_NESTING

SHORT_LINE_BYTES = 2_000  # such a line cannot nest deeply enough to overflow Arrow's stack
OPENS_INNER_LIST = re.compile(r"\{[^\[]*:\s*\[")


def recognise(source: Input) -> str | None:
    is_lines = OPENING.match(source.text.head) and _has_whole_lines(source.text.head)
    return f"JSON Lines in {source.text.encoding}" if is_lines else None


def _has_whole_lines(head: str) -> bool:
    """Tell whether whole values stand on lines of their own, even if the first line is damaged."""
    written = [line.rstrip() for line in re.split(r"[\r\n]+", head.strip(), maxsplit=20)[:20]]
    lines = [line.rstrip(", \t") for line in written]
    # A document may open a list on its first line, and put a post and a comma on each of the next.
    opens_list = lines[0].startswith("[") or (
        OPENS_INNER_LIST.match(lines[0]) and any(line.endswith("},") for line in written[:2])
    )
    for line in lines[:1] if opens_list else lines:
        try:
            if line.startswith(("{", "[")) and LENIENT.decode(blank_last_commas(line)):
                return True
        except (ValueError, RecursionError):
            if line in ("{", "["):
                break
    return False


def read(source: Input) -> Iterator[Chunk]:
    reader, line = RecordReader(source.chosen), 1
    for block in source.text.read_line_blocks():
        if chunk := _read_flat_lines(block, line, reader):
            line += len(chunk.lines)
        else:
            lines = block.splitlines()
            chunk = _read_any_lines(lines, line, reader)
            line += len(lines)
        yield chunk


def _read_flat_lines(block: bytes, first_line: int, reader: RecordReader) -> Chunk | None:
    """Read a block at Arrow's speed, if every line is a flat record with a text."""
    try:
        first = orjson.loads(block[: block.find(b"\n")])
    except ValueError:
        return None
    if not isinstance(first, dict) or any(isinstance(value, dict) for value in first.values()):
        return None
    starts = np.append(0, np.flatnonzero(np.frombuffer(block, np.uint8)[:-1] == ord("\n")) + 1)
    ends = np.append(starts[1:], len(block))
    for row in np.flatnonzero(ends - starts > SHORT_LINE_BYTES):  # Arrow has no limit on nesting
        if sum(block.count(bracket, starts[row], ends[row]) for bracket in b"[{") > MAX_NESTING:
            return None
    # Left to itself, Arrow would take times for timestamps and drop their zones.
    strings = pa.schema([(key, pa.string()) for key, value in first.items() if isinstance(value, str)])
    try:
        table = pyarrow.json.read_json(
            pa.BufferReader(block),
            pyarrow.json.ReadOptions(use_threads=False, block_size=len(block) + 1),
            pyarrow.json.ParseOptions(explicit_schema=strings),
        )
    except pa.ArrowException:
        return None
    layout = reader.find_layout({c.name: [] if pa.types.is_nested(c.type) else "" for c in table.schema})
    if len(table) != len(starts) or not _is_plain(table, layout):
        return None
    rows = take_rows(layout, lambda place: table[place[0]], len(table), is_table=False)
    if any(rows.values[name].null_count for name in ("text", "created_at") if name in rows.values):
        return None  # those lines may be of another kind
    lines = range(first_line, first_line + len(table))

    def quote(row: int) -> str:
        return block[starts[row] : ends[row]].decode(errors="replace").rstrip()

    return Chunk([rows], lines, quote, lambda row: LENIENT.decode(quote(row)))


def _is_plain(table: pa.Table, layout: Layout) -> bool:
    """Tell whether Arrow's columns hold all that reading record by record would find."""
    if layout.format.has_own_ids or "text" not in layout.places:
        return False
    if any(pa.types.is_struct(column.type) or pa.types.is_timestamp(column.type) for column in table.schema):
        return False
    if any(len(place) > 1 for places in layout.places.values() for place in places):
        return False
    return not any(pa.types.is_floating(table[name].type) for (name,) in layout.places.get("id", []))


def _read_any_lines(lines: list[bytes], first_line: int, reader: RecordReader) -> Chunk:
    skipped: list[Skipped] = []

    # One at a time, so that the records that are not posts are freed at once.
    def parse() -> Iterator[tuple[int, Any]]:
        for number, line in enumerate(lines, first_line):
            try:
                yield number, orjson.loads(line)
            except ValueError:
                text = line.decode(errors="replace")
                try:
                    yield from [(number, value) for value in _decode_leniently(text)]
                except (ValueError, RecursionError) as error:
                    skipped.append(Skipped(number, explain_damage(error), text))

    chunk = reader.read(parse())
    return replace(chunk, skipped=skipped + chunk.skipped)


def _decode_leniently(line: str) -> list[Any]:
    """Return the values on a line: none, or several where a writer forgot the line end."""
    values, at, line = [], 0, blank_last_commas(line)
    while line[(at := skip_pattern(r"[\s,\0\ufeff]*", line, at)) : at + 3] not in ("", "```"):
        value, at = LENIENT.raw_decode(line, at)
        values.append(value)
    return values
