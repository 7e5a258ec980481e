"""`hottopic run`"""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument

from hottopic.cli import flags
from hottopic.cli.flag_values import parse_choices
from hottopic.cli.latest_ranking import print_latest
from hottopic.cli.progress import show_progress
from hottopic.config.settings import Choices, load_settings
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.importing.files import find_files, read_batches
from hottopic.importing.options import ReadOptions, parse_read_options
from hottopic.pipeline.collections import open_collection
from hottopic.services.orchestration import orchestration
from hottopic.store.analyses.tables import days
from hottopic.store.collections import has_rows, list_collections
from hottopic.store.database import snapshot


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
    embeddings: flags.Embeddings = None,
    columns: flags.Columns = None,
    keep: flags.Keep = None,
    encoding: flags.Encoding = None,
    source_timezone: flags.SourceTimezone = None,
    day: flags.PostsDay = None,
    collected_at: flags.CollectedAt = None,
) -> None:
    """Import files, crawl sources, analyse new and changed days, and print the latest ranking."""

    choices = parse_choices(timezone, method, topics, seed, granularity, parameters, embeddings)
    reading = parse_read_options(columns, encoding, source_timezone, day, collected_at, keep)
    with find_files(files or []) as found:
        with show_progress():
            check_run(collection, choices, found, reading)
        try:
            with ExitStack() as servers:
                with show_progress():
                    servers.enter_context(orchestration("daily"))
                    from hottopic.flows.daily import daily
                    from hottopic.flows.first_look import rank_latest_hour_if_new

                    has_first_look = not found and rank_latest_hour_if_new(collection, choices)
                if has_first_look:
                    print_latest(collection, choices)
                    print("That is the latest hour. Now going back to yesterday.\n", file=sys.stderr)
                    sys.stdout.flush()
                with show_progress():
                    daily(collection, [path.resolve() for path in found], reading, choices)
        except HottopicError:
            print_latest(collection, choices)  # of the parts that did work
            raise
    print_latest(collection, choices)


def check_run(name: str, choices: Choices, files: list[Path], reading: ReadOptions) -> None:
    """Refuse a bad choice or a lone unreadable file now, rather than after Prefect's slow start."""
    if len(files) == 1:
        next(read_batches(files[0], reading), None)
    has_input = bool(files or load_settings().of_collection(name).sources)
    connect(may_create=has_input)
    if not has_input:
        with snapshot() as connection:
            found = [each for each in list_collections(connection) if each.name == name]
            if not (found and has_rows(connection, found[0], days)):
                raise HottopicError(
                    f"{name!r} has no posts and no sources. Give a file (hottopic run FILE), "
                    "or set up sources (hottopic init)."
                )
    open_collection(name, choices)
