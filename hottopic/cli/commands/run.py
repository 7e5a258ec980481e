"""`hottopic run`"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from hottopic.cli import flags
from hottopic.cli.choices import parse_choices
from hottopic.cli.progress import show_progress
from hottopic.cli.running import check_run, print_latest
from hottopic.errors import HottopicError
from hottopic.importing.files import find_files
from hottopic.importing.options import parse_read_options
from hottopic.services.orchestration import orchestration


def run(
    files: Annotated[
        list[Path] | None,
        Argument(help="Files or folders of posts; - is standard input.", metavar="[FILE]..."),
    ] = None,
    collection: flags.CollectionName = "default",
    timezone: flags.Timezone = None,
    method: flags.MethodName = None,
    topics: flags.Topics = None,
    seed: flags.Seed = None,
    granularity: flags.Granularity = None,
    parameters: flags.Parameters = None,
    columns: flags.Columns = None,
    encoding: flags.Encoding = None,
    source_timezone: flags.SourceTimezone = None,
    day: flags.PostsDay = None,
    collected_at: flags.CollectedAt = None,
) -> None:
    """Import files, crawl sources, analyse new and changed days, and print the latest ranking."""

    choices = parse_choices(timezone, method, topics, seed, granularity, parameters)
    reading = parse_read_options(columns, encoding, source_timezone, day, collected_at)
    with find_files(files or []) as found:
        with show_progress():
            check_run(collection, choices, found, reading)
        try:
            with show_progress(), orchestration("daily"):
                from hottopic.flows.daily import daily

                daily(collection, [path.resolve() for path in found], reading, choices)
        except HottopicError:
            print_latest(collection, choices)  # of the parts that did work
            raise
    print_latest(collection, choices)
