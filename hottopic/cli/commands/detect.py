"""`hottopic detect`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.assignments import check_destination, write_assignments
from hottopic.cli.flag_values import parse_choices
from hottopic.cli.progress import show_progress
from hottopic.cli.reading import read_files
from hottopic.cli.terminal import print_json, print_ranking
from hottopic.config.settings import load_settings
from hottopic.importing.options import parse_read_options
from hottopic.pipeline.memory import AnalysedDay, analyse_days
from hottopic.pipeline.results import tabulate_assignments, tabulate_topics


def detect(
    files: flags.Files,
    assignments: Annotated[
        Path | None, Option(metavar="OUT.csv", help="Write each post's id, day, topic, rank and side.")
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
    settled = load_settings().settle(collection, chosen)
    if assignments:
        check_destination(assignments, files)
    with show_progress():
        posts = read_files(files, parse_read_options(columns, encoding, source_timezone, day, collected_at))
        days = list(analyse_days(posts, settled.timezone, settled.options))
    if assignments:
        write_assignments(tabulate_assignments(days, "id"), assignments)
    if as_json:
        print_json(tabulate_topics(days, limit).to_pylist())
    else:
        print_days(days, limit)


def print_days(days: list[AnalysedDay], limit: int) -> None:
    if not days:
        print("There are no posts.")
    for day in days:
        heading = f"{day.day:%A %-d %B %Y}: {len(day.posts):,} posts, {len(day.ranking.topics):,} topics"
        topics = tabulate_topics([day], limit)
        # On the first day every story is new, which says nothing.
        print_ranking(heading, (topics.drop_columns("status") if day is days[0] else topics).to_pylist())
        print()
