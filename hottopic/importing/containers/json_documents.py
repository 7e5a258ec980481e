"""Read JSON documents of any size."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hottopic.errors import HottopicError
from hottopic.importing.columns.rows import Chunk, Skipped
from hottopic.importing.containers.inputs import Input
from hottopic.importing.containers.records import TOO_DEEP, RecordReader
from hottopic.importing.limits import MAX_RECORD_BYTES, MAX_SKIPPED_CHARACTERS

OPENING = re.compile(
    r"""(?:[^\r\n]*+[\r\n]++){0,5}?\s*+        # a comment, a code fence or a damaged line
    (?:(?:var\s)?[\w.$]++\s*=\s*)?             # the assignment in X's archives
    (?=[\[\s]*+\{\s*+(?:"[^"]|\})|\[\s*\]\s*\Z)""",
    re.VERBOSE,
)
BETWEEN_VALUES = re.compile(r"(?:[\s,;\[\]\ufeff]+|```\w*)*")
LENIENT = json.JSONDecoder(strict=False)  # accepts what orjson refuses: lone surrogates, NaN, a raw NUL
STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|,(?=\s*+[}\]])')
MAX_DAMAGED_VALUES = 200  # in one block of a document; past that, it is not JSON


def recognise(source: Input) -> str | None:
    return f"JSON in {source.text.encoding}" if OPENING.match(source.text.head) else None


def read(source: Input) -> Iterator[Chunk]:
    """Read the elements of top-level arrays one by one, and other values whole."""
    reader, blocks = RecordReader(source.chosen), source.text.read_blocks()
    pending, line, wanted, is_first, is_last = b"", 1, 0, True, False
    while not is_last:
        block = next(blocks, b"")
        pending, is_last = pending + block, not block
        if len(pending) < min(wanted, MAX_RECORD_BYTES) and not is_last:
            continue
        document = pending.decode(errors="surrogateescape")  # keeps a character that the block's end cuts
        start = skip_pattern(OPENING, document, 0) if is_first else 0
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
) -> tuple[list[tuple[int, Any]], list[Skipped], int]:
    """Return the whole values and the damaged ones, with their lines, and where the rest begins."""
    skipped: list[Skipped] = []
    values, counted, is_mended = [], 0, False
    while (at := skip_pattern(BETWEEN_VALUES, document, at)) < len(document):
        line, counted = line + document.count("\n", counted, at), at
        try:
            value, at = LENIENT.raw_decode(document, at)
            values.append((line, value))
        except (ValueError, RecursionError) as error:
            if _is_cut_off(error) and not is_last:
                break
            if not is_mended:
                document, is_mended = document[:at] + blank_last_commas(document[at:]), True
                continue
            # To resume after the damage, find the next element with the same indentation.
            indent = document[document.rfind("\n", 0, at) + 1 : at].lstrip("[")
            following = document.find(f"\n{indent}{{", at) if not indent.strip() else -1
            if following < 0 and not is_last:
                break
            has_more = not _is_cut_off(error) and document.find("},", getattr(error, "pos", at)) > 0
            if (following < 0 and has_more) or len(skipped) >= MAX_DAMAGED_VALUES:
                raise HottopicError(
                    f"in the value that begins at line {line}, {explain_damage(error)}."
                ) from None
            end = following if following > 0 else len(document)
            skipped.append(
                Skipped(line, explain_damage(error), document[at : min(end, at + MAX_SKIPPED_CHARACTERS)])
            )
            at = end
    return values, skipped, at


def blank_last_commas(text: str) -> str:
    """Put a space for each comma before a closing bracket, which people leave when they edit JSON."""
    return STRING_OR_LAST_COMMA.sub(lambda match: match[1] or " ", text)


def skip_pattern(pattern: str | re.Pattern[str], text: str, at: int) -> int:
    match = re.compile(pattern).match(text, at)
    return match.end() if match else at


def _is_cut_off(error: Exception) -> bool:
    if not isinstance(error, json.JSONDecodeError):
        return False
    return error.msg.startswith("Unterminated") or not error.doc[error.pos + 12 : error.pos + 100].strip()


def explain_damage(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    if isinstance(error, json.JSONDecodeError):
        is_cut = error.msg.startswith("Unterminated") or not error.doc[error.pos : error.pos + 100].strip()
        return "the JSON is cut off" if is_cut else f"it is not valid JSON ({error.msg.lower()})"
    return "it is not valid JSON"
