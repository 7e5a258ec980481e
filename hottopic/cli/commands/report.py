"""`hottopic report`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.errors import HottopicError
from hottopic.report.formats import FORMATS
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot
from hottopic.store.queries.reports import load_report
from hottopic.store.queries.top import load_top


def report(
    day: flags.DayFlag = None,
    kind: Annotated[
        str | None,
        Option(
            "--format",
            metavar="html|md|json|csv",
            help="[default: by the ending of --output; md on a terminal; otherwise html]",
        ),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    limit: Annotated[
        int | None, Option(min=1, metavar="N", help="How many topics.  [default: the hot ones, 10 to 25]")
    ] = None,
    collection: flags.CollectionName = "default",
) -> None:
    """Write the report of the last finished day, or of another."""

    if output == Path("-"):
        output = None
    ending = output.suffix[1:].lower() if output else "md" if sys.stdout.isatty() else None
    kind = kind.lower() if kind else ending if ending in FORMATS else "html"
    if kind not in FORMATS:
        raise HottopicError(f"There is no format {kind!r}. Choose from: {', '.join(FORMATS)}.")
    with snapshot() as connection:
        found = find_collection(connection, collection)
        chosen = load_top(connection, found, day.date() if day else None, limit=0).day
        content = load_report(connection, found, chosen, limit)
    assert content is not None  # the same snapshot has just found its ranking
    text = FORMATS[kind](content)
    if output:
        # Without the mark, Excel reads a CSV file in the system's old encoding.
        output.write_bytes(text.encode("utf-8-sig" if kind == "csv" else "utf-8"))
    else:
        sys.stdout.buffer.write(text.encode())
