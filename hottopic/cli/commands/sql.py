"""`hottopic sql`"""

import csv
import sys
from typing import Annotated

from typer import Argument, Option

from hottopic.cli.terminal import print_table
from hottopic.store.admin.access import run_users_query
from hottopic.store.database import snapshot

ROWS_IN_TABLE = 1000


def sql(
    query: Annotated[str, Argument(help="One statement; - reads it from standard input.")],
    as_csv: Annotated[bool, Option("--csv", help="Print CSV with a header row.")] = False,
) -> None:
    """Run a read-only query."""

    with snapshot() as connection:
        cursor = run_users_query(connection, sys.stdin.read() if query == "-" else query)
        if cursor.description is None or (result := cursor.pgresult) is None:
            return
        header = [column.name for column in cursor.description]
        if as_csv:
            # PostgreSQL's own spelling of each value, as psql --csv prints it.
            writer = csv.writer(sys.stdout, lineterminator="\n")
            writer.writerow(header)
            writer.writerows(
                [(result.get_value(row, column) or b"").decode() for column in range(len(header))]
                for row in range(result.ntuples)
            )
            return

        print_table(header, cursor.fetchmany(ROWS_IN_TABLE))
        if result.ntuples > ROWS_IN_TABLE:
            print(
                f"The first {ROWS_IN_TABLE:,} of {result.ntuples:,} rows. --csv prints all.", file=sys.stderr
            )
