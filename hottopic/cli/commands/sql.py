"""`hottopic sql`"""

import re
import sys
from collections.abc import Iterable
from typing import Annotated

from psycopg import Cursor, postgres
from typer import Argument, Option

from hottopic.cli.terminal import print_table
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.output.spreadsheets import escape_formula
from hottopic.store.admin.access import run_users_query
from hottopic.store.database import snapshot

ROWS_IN_TABLE = 1000
NEEDS_QUOTES = re.compile(r'[",\r\n]')
NUMBER_TYPES = {postgres.types[name].oid for name in ("int2", "int4", "int8", "float4", "float8", "numeric")}


def sql(
    query: Annotated[str, Argument(help="One statement; - reads it from standard input.")],
    as_csv: Annotated[
        bool, Option("--csv", help="Print CSV with a header row. Text is kept from becoming a formula.")
    ] = False,
    is_raw: Annotated[
        bool, Option("--raw", help="With --csv: values exactly as stored, for programs.")
    ] = False,
) -> None:
    """Run a read-only query."""
    if is_raw and not as_csv:
        raise HottopicError("--raw goes with --csv.")
    connect()
    with snapshot() as connection:
        cursor = run_users_query(connection, sys.stdin.read() if query == "-" else query)
        if cursor.description is None:
            return
        if as_csv:
            print_csv(cursor, is_raw)
            return
        print_table([column.name for column in cursor.description], cursor.fetchmany(ROWS_IN_TABLE))
        if cursor.pgresult and (rows := cursor.pgresult.ntuples) > ROWS_IN_TABLE:
            print(f"The first {ROWS_IN_TABLE:,} of {rows:,} rows. --csv prints all.", file=sys.stderr)


def print_csv(cursor: Cursor, is_raw: bool) -> None:
    """Print each value in PostgreSQL's own spelling, as `psql --csv` does."""
    columns, result = cursor.description, cursor.pgresult
    assert columns is not None and result is not None
    spellers = [str if is_raw or column.type_code in NUMBER_TYPES else escape_formula for column in columns]
    print_csv_row(column.name if is_raw else escape_formula(column.name) for column in columns)
    for row in range(result.ntuples):
        print_csv_row(
            spell((result.get_value(row, place) or b"").decode()) for place, spell in enumerate(spellers)
        )


def print_csv_row(cells: Iterable[str]) -> None:
    # With Unix line ends, the csv module leaves a lone carriage return unquoted, which breaks the row.
    quoted = ('"' + cell.replace('"', '""') + '"' if NEEDS_QUOTES.search(cell) else cell for cell in cells)
    sys.stdout.write((",".join(quoted) or '""') + "\n")
