"""`hottopic init`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from tzlocal import get_localzone_name

from hottopic.cli import flags
from hottopic.cli.starting_file import write_starting_file
from hottopic.config.approval import approve
from hottopic.config.settings import FILE_NAME
from hottopic.errors import HottopicError

TITLES = {"bluesky": "Bluesky", "mastodon": "Mastodon", "hackernews": "Hacker News"}


class FreeSource(StrEnum):
    bluesky = "bluesky"
    mastodon = "mastodon"
    hackernews = "hackernews"


def init(
    keywords: Annotated[
        list[str] | None,
        typer.Option(
            "--keywords", "--keyword", metavar="WORD,...", help="Keep the posts that have any of these."
        ),
    ] = None,
    language: Annotated[
        list[str] | None, typer.Option(metavar="CODE,...", help="Keep the posts in these languages, as en.")
    ] = None,
    timezone: flags.Timezone = None,
    source: Annotated[
        list[FreeSource] | None,
        typer.Option(metavar="NAME", help="Crawl only these: bluesky, mastodon, hackernews."),
    ] = None,
    collection: flags.CollectionName = "default",
    force: Annotated[bool, typer.Option("--force", help="Replace the hottopic.toml that is here.")] = False,
) -> None:
    """Write a hottopic.toml that crawls Bluesky and Mastodon. Without flags, it asks."""
    path = Path(FILE_NAME).resolve()
    if path.exists() and not force:
        raise HottopicError(f"{path} exists. Edit it, or replace it with: hottopic init --force")
    if keywords is None and language is None and (timezone is None or sys.stdin.isatty()):
        keywords = [
            typer.prompt("Keywords, with commas between (none for all)", "", show_default=False, err=True)
        ]
        language = [typer.prompt("Language, such as en (none for all)", "", show_default=False, err=True)]
        timezone = timezone or typer.prompt("Time zone", get_localzone_name() or "UTC", err=True)
    sources = write_starting_file(path, collection, keywords or [], language or [], timezone or "UTC", source)
    approve(path)
    print(f"Wrote {path}, which crawls {' and '.join(TITLES[name] for name in sources)}.")
    if "bluesky" in sources:
        print("The first run ranks the latest hour, then goes back to yesterday: about 2 GB from Bluesky.")
    print("Next: hottopic run" + ("" if collection == "default" else f" --collection '{collection}'"))
