"""`hottopic detect`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.choices import parse_choices
from hottopic.cli.detection import print_days, warn_of_skipped, write_assignments
from hottopic.cli.progress import show_progress
from hottopic.config.options import Options
from hottopic.config.settings import load_settings
from hottopic.importing.files import read_posts
from hottopic.importing.options import parse_read_options
from hottopic.pipeline.memory import analyse_days


def detect(
    files: flags.Files,
    assignments: Annotated[
        Path | None, Option(metavar="OUT.csv", help="Write each post's id, day, topic and rank.")
    ] = None,
    limit: flags.Limit = 10,
    as_json: flags.AsJson = False,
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
    """Rank each day's topics in memory, with no database and no Prefect."""

    chosen = parse_choices(timezone, method, topics, seed, granularity, parameters)
    configured = load_settings().of_collection(collection)
    options = configured.choose_options(chosen, Options.method, {})
    with show_progress():
        batch = read_posts(files, parse_read_options(columns, encoding, source_timezone, day, collected_at))
        warn_of_skipped(batch.skipped)
        days = list(analyse_days(batch.posts, chosen.timezone or configured.timezone or "UTC", options))
    if assignments:
        write_assignments(days, assignments)
    print_days(days, limit, as_json)
