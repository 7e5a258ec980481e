"""`hottopic search`"""

import sys
from typing import Annotated, Any

from typer import Argument

from hottopic.cli import flags
from hottopic.cli.terminal import print_json, print_table
from hottopic.connecting import connect
from hottopic.report.listing import source_title
from hottopic.report.search.finding import search_stories
from hottopic.report.wording import cite_title, count
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot
from hottopic.store.queries.topics import read_quotable_posts


def search(
    words: Annotated[
        list[str],
        Argument(
            help="All must be in one topic's name, title and keywords, or in its posts.", metavar="WORDS..."
        ),
    ],
    limit: flags.Limit = 20,
    as_json: flags.AsJson = False,
    collection: flags.CollectionName = "default",
) -> None:
    """Find past stories."""
    connect()
    with snapshot() as connection:
        found = find_collection(connection, collection)
        stories = search_stories(connection, found, " ".join(words), limit)
        quoted = read_quotable_posts(connection, (story["title_post"] for story in stories))
    stories = [source_title(story, quoted) for story in stories]
    if as_json:
        print_json(stories)
    elif stories:
        figures = ("first_day", "last_day", "posts", "best_rank")
        print_table(
            ("Story", "About", "First day", "Last day", "Posts", "Best rank"),
            ([story["story_id"], name_match(story), *(story[name] for name in figures)] for story in stories),
        )
    else:
        print(f"No story in {collection!r} has those words.", file=sys.stderr)


def name_match(story: dict[str, Any]) -> str:
    """Return the story's name and title, and where the words were found."""
    places = [count(story["matching_posts"], "post")] if story["matching_posts"] else []
    if not story["is_only_in_posts"] and story["found_in"] != story["name"]:
        places.append(f"“{story['found_in']}”")
    about = ": ".join(filter(None, (story["name"], cite_title(story))))
    return f"{about} (found in {' and in '.join(places)})" if places else about
