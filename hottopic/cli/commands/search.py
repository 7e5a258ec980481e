"""`hottopic search`"""

import sys
from typing import Annotated

from typer import Argument

from hottopic.cli import flags
from hottopic.cli.terminal import print_json, print_table
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot
from hottopic.store.queries.search import search_stories


def search(
    words: Annotated[list[str], Argument(help="All must be in a title or its keywords.", metavar="WORDS...")],
    limit: flags.Limit = 20,
    as_json: flags.AsJson = False,
    collection: flags.CollectionName = "default",
) -> None:
    """Find past stories."""

    with snapshot() as connection:
        found = find_collection(connection, collection)
        stories = search_stories(connection, found, " ".join(words).split(), limit)
    if as_json:
        print_json(stories)
    elif stories:
        columns = ("story_id", "title", "first_day", "last_day", "posts", "best_rank")
        header = ("Story", "Title", "First day", "Last day", "Posts", "Best rank")
        print_table(header, ([story[name] for name in columns] for story in stories))
    else:
        print(f"No story in {collection!r} has those words.", file=sys.stderr)
