"""A query's result as CSV, with each value in PostgreSQL's own spelling, as `psql --csv` has it."""

import re
from itertools import repeat
from typing import TextIO

from psycopg import Cursor, postgres

from hottopic.output.spreadsheets import MAY_HOLD_FORMULA, escape_formula

ROWS_AT_ONCE = 20_000
NUMBER_TYPES = {postgres.types[name].oid for name in ("int2", "int4", "int8", "float4", "float8", "numeric")}
NEEDS_QUOTES = re.compile(r'[",\r\n]')


def write_csv(cursor: Cursor, file: TextIO, is_raw: bool) -> None:
    """Write a header and all rows. Unless `is_raw`, text is kept from becoming a formula."""
    columns, result = cursor.description, cursor.pgresult
    assert columns is not None and result is not None
    _write_rows(file, [_spell_column([column.name.encode()], is_raw) for column in columns])
    for start in range(0, result.ntuples, ROWS_AT_ONCE):
        rows = range(start, min(start + ROWS_AT_ONCE, result.ntuples))
        cells = (list(map(result.get_value, rows, repeat(place))) for place in range(len(columns)))
        are_raw = (is_raw or column.type_code in NUMBER_TYPES for column in columns)
        _write_rows(file, list(map(_spell_column, cells, are_raw)))


def _spell_column(values: list[bytes | None], is_raw: bool) -> list[str]:
    """One search of all the cells together shows that most columns need no work on each."""
    joined = b"\0".join([b"", *(value or b"" for value in values)]).decode()  # no value holds a NUL
    cells = joined.split("\0")[1:]
    if not is_raw and MAY_HOLD_FORMULA.search(joined):
        cells = [escape_formula(cell) if MAY_HOLD_FORMULA.search(f"\0{cell}") else cell for cell in cells]
    if NEEDS_QUOTES.search(joined):
        # With Unix line ends, the csv module leaves a lone carriage return unquoted, which breaks the row.
        cells = ['"' + cell.replace('"', '""') + '"' if NEEDS_QUOTES.search(cell) else cell for cell in cells]
    return cells


def _write_rows(file: TextIO, columns: list[list[str]]) -> None:
    file.write("".join([(line or '""') + "\n" for line in map(",".join, zip(*columns, strict=True))]))
