"""`hottopic top`"""

import sys
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.terminal import print_json, print_top, printable
from hottopic.connecting import connect
from hottopic.report.content import TOP
from hottopic.report.top import load_top
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot


def top(
    day: flags.DayFlag = None,
    today: Annotated[bool, Option("--today", help="Show the day in progress.")] = False,
    limit: Annotated[
        int | None,
        Option(
            min=1, metavar="N", help="How many topics.  [default: the hot ones, up to 10; with --json, 10]"
        ),
    ] = None,
    as_json: flags.AsJson = False,
    collection: flags.CollectionName = "default",
    method: Annotated[
        str | None, Option(metavar="NAME", help="Show an analysis that is stored beside the current one.")
    ] = None,
) -> None:
    """Print the ranking of the last finished day, or of another."""
    connect()
    with snapshot() as connection:
        found = find_collection(connection, collection)
        wanted = found.today() if today else day.date() if day else None
        ranking = load_top(connection, found, wanted, limit or (TOP if as_json else None), method)
    if as_json:
        print_json(ranking.topics)
        for notice in ranking.notices:
            print(printable(notice), file=sys.stderr)
    else:
        print_top(ranking)
