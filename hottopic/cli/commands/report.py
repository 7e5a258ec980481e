"""`hottopic report`"""

import sys
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Annotated

from sqlalchemy import Connection
from typer import Option

from hottopic.cli import flags
from hottopic.cli.limiting import read_collection
from hottopic.errors import HottopicError
from hottopic.output.atomic_files import write_whole
from hottopic.report.formats import FORMATS
from hottopic.report.gathering import load_report
from hottopic.report.periods.content import Period
from hottopic.report.periods.formats import FORMATS as PERIOD_FORMATS
from hottopic.report.periods.gathering import load_period
from hottopic.report.splits import limit_to_value
from hottopic.store.collections import Collection
from hottopic.store.queries.days import find_ranked_day, refuse_days

FORMAT_OF_ENDING = {name: name for name in FORMATS} | {"htm": "html", "markdown": "md"}
# Programs refuse a file under one of these endings unless it really has that format.
BINARY_ENDINGS = {
    *("pdf", "doc", "docx", "odt", "pptx", "xls", "ods"),
    *("png", "jpg", "parquet", "gz", "zip"),
}
EARLIEST_YEAR, LATEST_YEAR = 1900, 2999
MAX_PERIOD_DAYS = 3660


def report(
    day: flags.DayFlag = None,
    first: Annotated[
        datetime | None, Option("--from", formats=["%Y-%m-%d"], metavar="DATE", help="A period's first day.")
    ] = None,
    last: Annotated[
        datetime | None,
        Option(
            "--to", formats=["%Y-%m-%d"], metavar="DATE", help="Its last day.  [default: the last finished]"
        ),
    ] = None,
    week: Annotated[
        bool, Option("--week", help="The last seven finished days; with --day, that day's Monday to Sunday.")
    ] = False,
    kind: Annotated[
        str | None,
        Option(
            "--format",
            metavar="|".join(FORMATS),
            help="[default: by the ending of --output; md on a terminal; otherwise html]",
        ),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    limit: Annotated[
        int | None,
        Option(
            min=1,
            metavar="N",
            help="How many to list.  [default: the hot ones, up to 25 topics or 20 stories]",
        ),
    ] = None,
    only: flags.Only = None,
    collection: flags.CollectionName = "default",
) -> None:
    """Write the report of the last finished day, of another, or of a week or any period."""
    if output == Path("-"):
        output = None
    kind = choose_format(kind, output)
    if kind == "xlsx" and output is None and sys.stdout.isatty():
        raise HottopicError("A workbook needs a file: add -o NAME.xlsx.")
    asked = [moment and moment.date() for moment in (day, first, last)]
    with read_collection(collection, only) as (connection, found):
        if is_period := week or first or last:
            period = choose_period(connection, found, week, *asked)
        else:
            period = Period(*[find_ranked_day(connection, found, asked[0]).day] * 2)
        notice = None
        if only is not None:
            found, notice = limit_to_value(connection, found, only, *period)
        if is_period:
            if (stories := load_period(connection, found, period, limit)) is None:
                raise refuse_days(connection, found, f" from {period.first} to {period.last}")
            notices = [notice, *stories.notices] if notice else stories.notices
            content = PERIOD_FORMATS[kind](replace(stories, notices=notices))
        else:
            topics = load_report(connection, found, period.first, limit)
            assert topics is not None  # the same snapshot has just found its ranking
            content = FORMATS[kind](replace(topics, limit_notice=notice))
    if isinstance(content, str):
        # Without a byte order mark, Excel reads a CSV file in the system's legacy encoding.
        content = content.encode("utf-8-sig" if kind == "csv" and output else "utf-8")
    if output:
        write_whole(output, content)
    else:
        sys.stdout.buffer.write(content)


def choose_period(
    connection: Connection,
    collection: Collection,
    is_week: bool,
    day: date | None,
    first: date | None,
    last: date | None,
) -> Period:
    """Return the period that the flags name. An end that they leave open makes it a week, or runs to date."""
    if (day and (first or last)) or (is_week and first and last):
        raise HottopicError("Name the period in one way: --from and --to, or --week.")
    if not all(EARLIEST_YEAR <= each.year <= LATEST_YEAR for each in (day, first, last) if each):
        raise HottopicError(f"A period must lie in the years {EARLIEST_YEAR} to {LATEST_YEAR}.")
    if day:
        return Period.week_of(day)
    if is_week and first:
        return Period(first, first + timedelta(6))
    end = last or max(find_ranked_day(connection, collection, None).day, first or date.min)
    period = Period(first or end - timedelta(6), end)
    if period.first > period.last:
        raise HottopicError("--from is after --to.")
    if (period.last - period.first).days >= MAX_PERIOD_DAYS:
        raise HottopicError("A period can be at most ten years long.")
    return period


def choose_format(asked: str | None, output: Path | None) -> str:
    """Return the format that was asked for, or else the one that suits the output."""
    ending = output.suffix[1:].lower() if output else ""
    is_unknown = ending.isalpha() and ending not in FORMAT_OF_ENDING  # digits are no ending: day.2025-03-31
    if ending == "xlsx" and (asked or ending).lower() != ending:
        raise HottopicError(f"A file named .xlsx cannot hold {asked}. Drop --format, or change the name.")
    if is_unknown and (ending in BINARY_ENDINGS or not asked):
        advice = "For a PDF, print the HTML page."
        raise HottopicError(
            f"A report cannot be written as .{ending}. End the name with .html, .md, .json, .csv or .xlsx. "
            + (advice if ending in BINARY_ENDINGS else "To keep this name, add --format.")
        )
    if not asked:
        return FORMAT_OF_ENDING.get(ending, "md" if output is None and sys.stdout.isatty() else "html")
    if asked.lower() not in FORMATS:
        raise HottopicError(f"There is no format {asked!r}. Choose from: {', '.join(FORMATS)}.")
    return asked.lower()
