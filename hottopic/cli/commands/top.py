"""`hottopic top`"""

from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.terminal import print_json, print_top
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot
from hottopic.store.queries.top import load_top


def top(
    day: flags.DayFlag = None,
    today: Annotated[bool, Option("--today", help="Show the day in progress.")] = False,
    limit: flags.Limit = 10,
    as_json: flags.AsJson = False,
    collection: flags.CollectionName = "default",
    method: Annotated[
        str | None, Option(metavar="NAME", help="Show an analysis that is stored beside the current one.")
    ] = None,
) -> None:
    """Print the ranking of the last finished day, or of another."""

    with snapshot() as connection:
        found = find_collection(connection, collection)
        wanted = found.today() if today else day.date() if day else None
        ranking = load_top(connection, found, wanted, limit, method)
    if as_json:
        print_json(ranking.topics)
    else:
        print_top(ranking)
