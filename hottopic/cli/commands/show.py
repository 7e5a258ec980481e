"""`hottopic show`"""

from dataclasses import asdict
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection
from typer import Argument, Option

from hottopic.cli import flags
from hottopic.cli.story_evidence import print_evidence
from hottopic.cli.terminal import open_console, print_json, print_table
from hottopic.connecting import connect
from hottopic.corrections.owners import find_owner
from hottopic.errors import HottopicError
from hottopic.report.credit import name_author
from hottopic.report.listing import read_sides, source_title
from hottopic.report.post_text import excerpt, flatten, is_web_address
from hottopic.report.stories.gathering import load_stories
from hottopic.report.wording import cite_title, describe_sides, long_date, spell_heading, spell_summary
from hottopic.store.collections import Collection
from hottopic.store.database import snapshot, transaction
from hottopic.store.publishing.evidence import list_undrawn_topics
from hottopic.store.publishing.pages import lock_pages
from hottopic.store.queries.clauses import AnyRow
from hottopic.store.queries.stories import list_story_days, read_stories
from hottopic.store.queries.topics import list_topic_posts, read_quotable_posts


def show(
    story: Annotated[
        int, Argument(min=0, max=2**63 - 1, help="A story's id, from a report, `top --json` or `search`.")
    ],
    day: flags.DayFlag = None,
    limit: Annotated[int, Option(min=1, metavar="N", help="How many posts to list for each day.")] = 3,
    as_json: flags.AsJson = False,
    evidence: Annotated[
        bool,
        Option("--evidence", help="All that its page has, with its 50 most telling posts; also as JSON."),
    ] = False,
    collection: Annotated[
        str | None, Option(metavar="NAME", help="Refuse a story of another collection.")
    ] = None,
) -> None:
    """List a story's days and posts, when it took off, and its links, accounts and hashtags."""
    connect()
    with snapshot() as connection:
        owner = find_owner(connection, story, collection)
    if with_evidence := evidence or not (as_json or day):
        complete_evidence(owner, story)
    with snapshot() as connection:
        if (found := read_stories(connection, [story]).get(story)) is None:
            raise HottopicError(f"Story {story} has been hidden or merged. See: hottopic story list")
        rows = list_story_days(connection, [story])
        if not (chosen := [row for row in rows if day is None or row.day == day.date()]):
            spelled = ", ".join(str(row.day) for row in rows)
            raise HottopicError(f"Story {story} was no topic on that day. Its days are {spelled}.")
        days = complete_days(connection, owner, chosen, limit)
        whole = load_stories(connection, owner, [story])[0] if with_evidence else None
    if as_json:
        print_json(asdict(whole) if whole else days)
        return
    print_days(f"Story {story} in {owner.name}: {spell_heading(found._asdict())}", days)
    if whole:
        print_evidence(whole, with_posts=evidence)


def complete_evidence(collection: Collection, story: int) -> None:
    """Draw the evidence of a story that has no page, and so has none yet."""
    with transaction() as connection:
        if list_undrawn_topics(connection, [story]):
            from hottopic.report.evidence.drawing import draw_evidence  # which is slow to import

            lock_pages(connection)
            draw_evidence(connection, collection, [story])


def complete_days(
    connection: Connection, collection: Collection, rows: list[AnyRow], limit: int
) -> list[dict[str, Any]]:
    """Return each day's topic with the source of its title, its sides and `limit` of its posts."""
    sides = read_sides(connection, rows, ZoneInfo(collection.timezone))
    quoted = read_quotable_posts(connection, (row.title_post for row in rows))
    return [
        {
            "collection": collection.name,
            **source_title(row._asdict(), quoted),
            "sides": list(map(asdict, sides[row.topic_id])),
            "examples": [post._asdict() for post in list_topic_posts(connection, row.topic_id, limit)],
        }
        for row in rows
    ]


def print_days(heading: str, days: list[dict[str, Any]]) -> None:
    console = open_console()
    console.print(flatten(heading), style="bold")
    columns = ["day", "rank", "status", "posts", "authors", "name"]
    if all(each["authors"] is None for each in days):
        columns.remove("authors")
    print_table([name.title() for name in columns], ([each[name] for name in columns] for each in days))
    for each in days:
        console.print(f"\n{long_date(each['day'])}", style="bold")
        sides = (f"• {side}" for side in describe_sides(each["sides"], limit=None))
        for line in filter(None, [spell_summary(each), cite_title(each), *sides]):
            console.print(line, soft_wrap=True)
        for post in each["examples"]:
            console.print(f"- {excerpt(post['text'])}", soft_wrap=True)
            source = name_author(post), post["url"] if is_web_address(post["url"]) else f"post {post['id']}"
            console.print("  " + flatten(" · ".join(filter(None, source))), style="dim", soft_wrap=True)
        if not each["examples"]:
            why = "Its posts have been pruned." if each["is_pruned"] else "None of its posts may be quoted."
            console.print(why, style="dim")
