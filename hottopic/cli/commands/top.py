"""`hottopic top`"""

import re
import sys
from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.limiting import read_collection
from hottopic.cli.terminal import print_json, print_top, printable
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.report.content import TOP
from hottopic.report.splits import limit_to_value
from hottopic.report.top import load_top
from hottopic.store.queries.days import find_ranked_day

MINUTES = {"m": 1, "h": 60, "d": 24 * 60}
LONGEST = timedelta(31)


def top(
    day: flags.DayFlag = None,
    today: Annotated[bool, Option("--today", help="Show the day in progress.")] = False,
    last: Annotated[
        str | None, Option(metavar="TIME", help="Rank the latest hours afresh, as 3h, 90m or 1d.")
    ] = None,
    limit: Annotated[
        int | None,
        Option(
            min=1, metavar="N", help="How many topics.  [default: the hot ones, up to 10; with --json, 10]"
        ),
    ] = None,
    only: flags.Only = None,
    as_json: flags.AsJson = False,
    collection: flags.CollectionName = "default",
    method: Annotated[
        str | None, Option(metavar="NAME", help="Show an analysis that is stored beside the current one.")
    ] = None,
) -> None:
    """Print the ranking of the last finished day, of another, or of the latest hours."""
    if last is not None:
        if day or today:
            raise HottopicError("--last ranks the latest hours, so it goes with neither --day nor --today.")
        length = parse_length(last)
        # Imported here, since the detector's libraries would slow every other `top`.
        from hottopic.cli.latest_hours import print_latest_hours

        connect()
        print_latest_hours(collection, length, limit, as_json, method, only)
        return
    with read_collection(collection, only) as (connection, found):
        wanted = found.today() if today else day.date() if day else None
        notices = []
        if only is not None:
            wanted = find_ranked_day(connection, found, wanted, method).day
            found, notice = limit_to_value(connection, found, only, wanted, wanted)
            notices.append(notice)
        ranking = load_top(connection, found, wanted, limit or (TOP if as_json else None), method)
    ranking = replace(ranking, notices=notices + ranking.notices)
    if as_json:
        print_json(ranking.topics)
        for notice in ranking.notices:
            print(printable(notice), file=sys.stderr)
    else:
        print_top(ranking)


def parse_length(written: str) -> timedelta:
    found = re.fullmatch(
        r"(\d{1,6}(?:\.\d+)?) ?(m|min|minutes?|h|hrs?|hours?|d|days?)", written.strip().lower()
    )
    length = timedelta(minutes=float(found[1]) * MINUTES[found[2][0]]) if found else timedelta()
    if not timedelta(minutes=1) <= length <= LONGEST:
        raise HottopicError(
            f"--last takes a time from 1m to {LONGEST.days}d, such as 3h or 90m, not {written!r}."
        )
    return length
