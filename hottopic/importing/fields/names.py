"""Read short values: names, authors and languages."""

import re
import unicodedata
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.limits import MAX_NAME_CHARACTERS, MAX_TEXT_CHARACTERS
from hottopic.matrices.string_columns import find_bytes, is_all_null, map_distinct, null_where, rewrite_where

NEEDS_MENDING = b"\0\r\xcc"  # in UTF-8, most combining accents begin with the last of these
NOTHING = pa.array(["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "None", "null", "NULL", "\\N"])
USERNAME = re.compile(r"""['"](?:user_?name|screen_name|nick_name|handle|acct)['"]: ?['"]([^'"]+)""", re.I)


def tidy(values: pa.Array) -> pa.Array:
    """Trim spaces, drop NUL, compose accents, and write every line end as a line feed."""
    return pc.utf8_trim_whitespace(rewrite_where(values, find_bytes(values, NEEDS_MENDING), _mend))


def _mend(text: str) -> str:
    text = re.sub(r"\r+\n?", "\n", text.replace("\0", ""))
    return unicodedata.normalize("NFC", text) if len(text) <= MAX_TEXT_CHARACTERS else text


def read_names(names: pa.Array) -> pa.Array:
    """Tidy short values, such as ids and authors. The ways in which tools write nothing become null."""
    if is_all_null(names):
        return names
    names = tidy(names)
    return null_where(names, pc.is_in(names, NOTHING))


def read_authors(rows: Rows, field: str = "author", ids: pa.Array | None = None) -> pa.Array:
    """Read a field that names authors. `ids` are those of their posts; by default, the rows' own."""
    ids = read_names(rows.get("id")) if ids is None and rows.format.platform else ids
    authors = read_names(rows.get(field))
    authors = rewrite_where(authors, pc.starts_with(authors, "{"), _find_username)
    authors = rows.platform.name_authors(authors, ids)
    return authors if is_all_null(authors) else pc.utf8_slice_codeunits(authors, 0, MAX_NAME_CHARACTERS)


def _find_username(printed_user: str) -> str:
    """pandas writes a nested user into one cell, with counts that change from row to row."""
    match = USERNAME.search(printed_user)
    return match[1] if match else printed_user


def read_handles(rows: Rows) -> pa.Array:
    """Return the names to show, on a platform that knows its accounts by an opaque id."""
    return read_authors(rows, "handle", ids=pa.nulls(len(rows.positions), pa.string()))


def read_languages(languages: pa.Array) -> pa.Array:
    return map_distinct(read_names(languages), _read_language, pa.string())


def _read_language(language: str) -> str | None:
    language = unicodedata.normalize("NFKC", language[:35]).lower().rstrip(".")
    if len(language) > 3 and language.isalpha():
        language = _load_language_codes().get(language, language)
    return None if language in ("und", "unknown") else language


@cache
def _load_language_codes() -> dict[str, str]:
    """Some tools write a language's English name. Of several codes for one name, the shortest counts."""
    from babel import Locale  # most files never need it

    names = Locale("en").languages
    return {names[code].lower(): code for code in sorted(names, key=len, reverse=True)}
