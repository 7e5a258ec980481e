"""`hottopic show`"""

from typing import Annotated

from typer import Argument, Option

from hottopic.cli import flags
from hottopic.cli.terminal import open_console, print_json, print_table
from hottopic.errors import HottopicError
from hottopic.report.wording import excerpt, flatten, is_web_address, long_date
from hottopic.store.database import snapshot
from hottopic.store.queries.search import list_story_days, list_topic_posts


def show(
    story: Annotated[int, Argument(help="A story's id, from a report, `top --json` or `search`.")],
    day: flags.DayFlag = None,
    limit: Annotated[int, Option(min=1, metavar="N", help="How many posts to list for each day.")] = 3,
    as_json: flags.AsJson = False,
    collection: Annotated[
        str | None, Option(metavar="NAME", help="Refuse a story of another collection.")
    ] = None,
) -> None:
    """List a story's days and posts."""

    with snapshot() as connection:
        days = list_story_days(connection, story)
        latest = days[-1]
        if collection not in (None, latest["collection"]):
            raise HottopicError(f"Story {story} is in {latest['collection']!r}, not in {collection!r}.")
        chosen = [each for each in days if day is None or each["day"] == day.date()]
        if not chosen:
            spelled = ", ".join(str(each["day"]) for each in days)
            raise HottopicError(f"Story {story} was no topic on that day. Its days are {spelled}.")
        for each in chosen:
            each["examples"] = list_topic_posts(connection, each["topic_id"], limit)
    if as_json:
        print_json(chosen)
        return

    console = open_console()
    console.print(flatten(f"Story {story} in {latest['collection']}: {latest['title']}"), style="bold")
    columns = ("day", "rank", "status", "posts", "authors", "title")
    print_table([name.title() for name in columns], ([each[name] for name in columns] for each in chosen))
    for each in chosen:
        console.print(f"\n{long_date(each['day'])}", style="bold")
        for post in each["examples"]:
            console.print(f"- {excerpt(post['text'])}", soft_wrap=True)
            source = (post["author"], post["url"] if is_web_address(post["url"]) else f"post {post['id']}")
            console.print("  " + flatten(" · ".join(filter(None, source))), style="dim", soft_wrap=True)
        if not each["examples"]:
            console.print("Its posts have been pruned.", style="dim")
