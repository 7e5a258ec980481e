"""`hottopic run`"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from hottopic.cli import flags
from hottopic.cli.preparing import preparing_for_flows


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
    with preparing_for_flows(is_prefect_needed=bool(files)):
        from hottopic.cli.flag_values import parse_choices
        from hottopic.cli.running import run_collection
        from hottopic.importing.discovery import find_files
        from hottopic.importing.options import parse_read_options

    choices = parse_choices(timezone, method, topics, seed, granularity, parameters, embeddings)
    reading = parse_read_options(columns, encoding, source_timezone, day, collected_at, keep)
    with find_files(files or []) as found:
        run_collection(collection, found, reading, choices)
