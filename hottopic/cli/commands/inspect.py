"""`hottopic inspect`: how a file would be read."""

import sys
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.terminal import printable
from hottopic.importing.discovery import find_files
from hottopic.importing.inspection import describe_file, write_posts
from hottopic.importing.options import parse_read_options


def inspect(
    files: flags.Files,
    posts: Annotated[bool, Option("--posts", help="Print the posts, as JSON Lines.")] = False,
    column: flags.Columns = None,
    keep: flags.Keep = None,
    encoding: flags.Encoding = None,
    source_timezone: flags.SourceTimezone = None,
    day: flags.PostsDay = None,
    collected_at: flags.CollectedAt = None,
) -> None:
    """Show how a file would be read, without storing anything."""
    options = parse_read_options(column, encoding, source_timezone, day, collected_at, keep)
    with find_files(files) as found:
        if posts:
            write_posts(found, options, sys.stdout.buffer)
            return

        descriptions = ("\n".join(map(printable, describe_file(file, options))) for file in found)
        for index, description in enumerate(descriptions):
            # As bytes, since a terminal's encoding may not hold every post.
            sys.stdout.buffer.write(("\n" * bool(index) + description + "\n").encode(errors="replace"))
