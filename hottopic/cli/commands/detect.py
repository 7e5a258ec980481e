"""`hottopic detect`"""

from pathlib import Path
from typing import Annotated

import pyarrow.compute as pc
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
from hottopic.pipeline.whole import StandIn, analyse_whole
from hottopic.report.wording import count, long_date

TOPICS_SHOWN = 10


def detect(
    files: flags.Files,
    assignments: Annotated[
        Path | None, Option(metavar="OUT.csv", help="Write each post's id, day, topic, rank and side.")
    ] = None,
    whole: Annotated[bool, Option("--whole", help="Treat all posts as one window, not day by day.")] = False,
    limit: Annotated[
        int | None,
        Option(min=1, metavar="N", help="How many topics to list.  [default: 10, if they are hot]"),
    ] = None,
    as_json: flags.AsJson = False,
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
    """Rank each day's topics in memory, with no database and no Prefect."""

    chosen = parse_choices(timezone, method, topics, seed, granularity, parameters, embeddings)
    settings = load_settings()
    settled = settings.settle(collection, chosen)
    if assignments:
        check_destination(assignments, files)
    reading = parse_read_options(columns, encoding, source_timezone, day, collected_at, keep)
    # Nothing is stored here, so a column can only have been kept in order to split by it.
    split_by = settings.find_split(collection, ()) or list(reading.kept)
    with show_progress():
        if whole:
            stand_in = StandIn.choose(reading, settled.timezone)
            days = analyse_whole(
                read_files(files, stand_in.reading), settled.timezone, settled.options, stand_in.day
            )
        else:
            days = list(analyse_days(read_files(files, reading), settled.timezone, settled.options))
    if assignments:
        write_assignments(tabulate_assignments(days, "id"), assignments)
    if as_json:
        print_json(tabulate_topics(days, settled.timezone, limit or TOPICS_SHOWN, split_by).to_pylist())
    else:
        print_days(days, settled.timezone, limit, split_by)


def print_days(days: list[AnalysedDay], timezone: str, limit: int | None, split_by: list[str]) -> None:
    if not days:
        print("There are no posts.")
    for day in days:
        dates = dict.fromkeys(pc.min_max(day.day_of_post).as_py().values() if day.day_of_post else [day.day])
        sizes = f"{count(len(day.posts), 'post')}, {count(len(day.ranking.topics), 'topic')}"
        topics = []
        if len(day.ranking.topics):
            topics = tabulate_topics([day], timezone, limit or TOPICS_SHOWN, split_by).to_pylist()
        if day is days[0]:  # every story is new, which says nothing
            topics = [topic | {"status": None} for topic in topics]
        shown = [topic for topic in topics if limit or topic["is_hot"]]
        print_ranking(f"{' to '.join(map(long_date, dates))}: {sizes}", shown)
        print()
