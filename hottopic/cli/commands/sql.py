"""`hottopic sql`"""

import sys
from typing import Annotated

from typer import Argument, Option

from hottopic.cli.terminal import print_table
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.output.query_csv import write_csv
from hottopic.store.admin.access import run_users_query
from hottopic.store.database import snapshot

ROWS_IN_TABLE = 1000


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
            write_csv(cursor, sys.stdout, is_raw)
            return
        print_table([column.name for column in cursor.description], cursor.fetchmany(ROWS_IN_TABLE))
        if cursor.pgresult and (rows := cursor.pgresult.ntuples) > ROWS_IN_TABLE:
            print(f"The first {ROWS_IN_TABLE:,} of {rows:,} rows. --csv prints all.", file=sys.stderr)
