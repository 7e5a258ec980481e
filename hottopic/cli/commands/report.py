"""`hottopic report`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.report.formats import FORMATS
from hottopic.report.gathering import load_report
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot
from hottopic.store.queries.days import find_ranked_day
from hottopic.writing import write_whole

FORMAT_OF_ENDING = {name: name for name in FORMATS} | {"htm": "html", "markdown": "md"}
# Programs refuse a text file under these endings, whatever its format.
BINARY_ENDINGS = (
    "pdf",
    "xlsx",
    "xls",
    "ods",
    "docx",
    "doc",
    "odt",
    "pptx",
    "png",
    "jpg",
    "parquet",
    "gz",
    "zip",
)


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
        int | None, Option(min=1, metavar="N", help="How many topics.  [default: the hot ones, up to 25]")
    ] = None,
    collection: flags.CollectionName = "default",
) -> None:
    """Write the report of the last finished day, or of another."""
    if output == Path("-"):
        output = None
    kind = choose_format(kind, output)
    connect()
    with snapshot() as connection:
        found = find_collection(connection, collection)
        chosen = find_ranked_day(connection, found, day.date() if day else None).day
        content = load_report(connection, found, chosen, limit)
    assert content is not None  # the same snapshot has just found its ranking
    text = FORMATS[kind](content)
    if output:
        # Without a byte order mark, Excel reads a CSV file in the system's legacy encoding.
        write_whole(output, text.encode("utf-8-sig" if kind == "csv" else "utf-8"))
    else:
        sys.stdout.buffer.write(text.encode())


def choose_format(asked: str | None, output: Path | None) -> str:
    """Return the format that was asked for, or else the one that suits the output."""
    ending = output.suffix[1:].lower() if output else ""
    is_unknown = ending.isalpha() and ending not in FORMAT_OF_ENDING  # digits are no ending: day.2025-03-31
    if ending in BINARY_ENDINGS or (is_unknown and not asked):
        advice = "For a PDF, print the HTML page; a spreadsheet opens the CSV file."
        raise HottopicError(
            f"A report cannot be written as .{ending}. End the name with .html, .md, .json or .csv. "
            + (advice if ending in BINARY_ENDINGS else "To keep this name, add --format.")
        )
    if not asked:
        return FORMAT_OF_ENDING.get(ending, "md" if output is None and sys.stdout.isatty() else "html")
    if asked.lower() not in FORMATS:
        raise HottopicError(f"There is no format {asked!r}. Choose from: {', '.join(FORMATS)}.")
    return asked.lower()
