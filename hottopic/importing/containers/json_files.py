"""Read JSON Lines, and JSON documents of any size."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.json

from hottopic.errors import HottopicError
from hottopic.importing.columns.layouts import Layout
from hottopic.importing.columns.rows import Chunk, take_rows
from hottopic.importing.containers.records import TOO_DEEP, RecordReader
from hottopic.importing.containers.streams import TextFile
from hottopic.importing.limits import MAX_NESTING, MAX_RECORD_BYTES, MAX_SKIPPED_CHARACTERS

OPENING = re.compile(
    r"""(?:[^\r\n]*+[\r\n]++){0,5}?\s*+        # a comment, a code fence or a damaged line
    (?:(?:var\s)?[\w.$]++\s*=\s*)?             # the assignment in X's archives
    (?=[\[\s]*+\{\s*+(?:"[^"]|\})|\[\s*\]\s*\Z)""",
    re.VERBOSE,
)
BETWEEN_VALUES = re.compile(r"(?:[\s,;\[\]\ufeff]+|```\w*)*")
LENIENT = json.JSONDecoder(strict=False)  # takes what orjson does not: lone surrogates, NaN, a raw NUL
SHORT_LINE_BYTES = 2_000
MAX_DAMAGED_VALUES = 200  # in one block of a document; past that, it is not JSON


def is_json(text: TextFile) -> bool:
    return bool(OPENING.match(text.head))


def is_json_lines(text: TextFile) -> bool:
    """Tell whether whole values stand on lines of their own, even if the first line is damaged."""
    lines = [line.rstrip(", \t") for line in re.split(r"[\r\n]+", text.head.strip(), maxsplit=20)[:20]]
    for line in lines[:1] if lines[0].startswith("[") else lines:
        try:
            if line.startswith(("{", "[")) and LENIENT.decode(line):
                return True
        except (ValueError, RecursionError):
            if line in ("{", "["):
                break
    return False


def read_json_lines(text: TextFile, chosen: Mapping[str, str]) -> Iterator[Chunk]:
    reader, line = RecordReader(chosen), 1
    for block in text.read_line_blocks():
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
    return Chunk([rows], lines, lambda row: block[starts[row] : ends[row]].decode().rstrip())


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
    values, skipped = [], []
    for number, line in enumerate(lines, first_line):
        try:
            values.append((number, orjson.loads(line)))
        except ValueError:
            text = line.decode(errors="replace")
            try:
                values += [(number, value) for value in _decode_leniently(text)]
            except (ValueError, RecursionError) as error:
                skipped.append((number, _explain(error), text))
    chunk = reader.read(values)
    return replace(chunk, skipped=skipped + chunk.skipped)


def _decode_leniently(line: str) -> list[Any]:
    """Return the values on a line: none, or several where a writer forgot the line end."""
    values, at = [], 0
    while line[(at := _skip(r"[\s,\0\ufeff]*", line, at)) : at + 3] not in ("", "```"):
        value, at = LENIENT.raw_decode(line, at)
        values.append(value)
    return values


def read_json_document(text: TextFile, chosen: Mapping[str, str]) -> Iterator[Chunk]:
    """Read the elements of top-level arrays one by one, and other values whole."""
    reader, blocks = RecordReader(chosen), text.read_blocks()
    pending, line, wanted, is_first, is_last = b"", 1, 0, True, False
    while not is_last:
        block = next(blocks, b"")
        pending, is_last = pending + block, not block
        if len(pending) < min(wanted, MAX_RECORD_BYTES) and not is_last:
            continue
        document = pending.decode(errors="surrogateescape")  # keeps a character that the block's end cuts
        start = _skip(OPENING, document, 0) if is_first else 0
        values, skipped, end = _decode_values(document, start, line, is_last)
        line += document.count("\n", 0, end)
        pending, is_first = document[end:].encode(errors="surrogateescape"), False
        wanted = 4 * len(pending)  # so that one large value is parsed only a few times
        if len(pending) >= MAX_RECORD_BYTES:
            raise HottopicError(
                f"the JSON value at line {line} is over {MAX_RECORD_BYTES >> 20} MB; "
                "save its posts as JSON Lines or as a top-level array."
            )
        chunk = reader.read(values)
        yield replace(chunk, skipped=skipped + chunk.skipped)


def _decode_values(
    document: str, at: int, line: int, is_last: bool
) -> tuple[list[tuple[int, Any]], list[tuple[int, str, str]], int]:
    """Return the whole values and the damaged ones, with their lines, and where the rest begins."""
    skipped: list[tuple[int, str, str]] = []
    values, counted = [], 0
    while (at := _skip(BETWEEN_VALUES, document, at)) < len(document):
        line, counted = line + document.count("\n", counted, at), at
        try:
            value, at = LENIENT.raw_decode(document, at)
            values.append((line, value))
        except (ValueError, RecursionError) as error:
            if _is_cut_off(error) and not is_last:
                break
            # The next element of an indented file begins as this one did.
            indent = document[document.rfind("\n", 0, at) + 1 : at].lstrip("[")
            following = document.find(f"\n{indent}{{", at) if not indent.strip() else -1
            if following < 0 and not is_last:
                break
            has_more = not _is_cut_off(error) and document.find("},", getattr(error, "pos", at)) > 0
            if (following < 0 and has_more) or len(skipped) >= MAX_DAMAGED_VALUES:
                raise HottopicError(f"in the value that begins at line {line}, {_explain(error)}.") from None
            end = following if following > 0 else len(document)
            skipped.append((line, _explain(error), document[at : min(end, at + MAX_SKIPPED_CHARACTERS)]))
            at = end
    return values, skipped, at


def _skip(pattern: str | re.Pattern[str], text: str, at: int) -> int:
    match = re.compile(pattern).match(text, at)
    return match.end() if match else at


def _is_cut_off(error: Exception) -> bool:
    if not isinstance(error, json.JSONDecodeError):
        return False
    return error.msg.startswith("Unterminated") or not error.doc[error.pos + 12 : error.pos + 100].strip()


def _explain(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    if isinstance(error, json.JSONDecodeError):
        is_cut = error.msg.startswith("Unterminated") or not error.doc[error.pos : error.pos + 100].strip()
        return "the JSON is cut off" if is_cut else f"it is not valid JSON ({error.msg.lower()})"
    return "it is not valid JSON"
