"""`hottopic evaluate`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.comparison import choose_contenders, print_evaluations, run_contenders
from hottopic.cli.flag_values import parse_choices
from hottopic.cli.other_tools import read_other_topics
from hottopic.cli.progress import show_progress
from hottopic.cli.reading import read_files
from hottopic.config.settings import load_settings
from hottopic.evaluation import evaluate_assignments
from hottopic.importing.options import parse_read_options


def evaluate(
    files: flags.Files,
    methods: Annotated[
        list[str] | None,
        Option(
            "--method",
            metavar="NAME",
            help="A method to score; repeat it for more.  [default: all; with --assignments, peaks]",
        ),
    ] = None,
    assignments: Annotated[
        list[Path] | None,
        Option(metavar="OTHER.csv", help="Another tool's id and topic for each post; repeat it for more."),
    ] = None,
    limit: Annotated[int, Option(min=0, metavar="N", help="How many labels the table shows.")] = 10,
    as_json: flags.AsJson = False,
    collection: flags.CollectionName = "default",
    timezone: flags.Timezone = None,
    topics: flags.Topics = None,
    seed: flags.Seed = None,
    granularity: flags.Granularity = None,
    parameters: flags.Parameters = None,
    embeddings: flags.Embeddings = None,
    columns: flags.Columns = None,
    encoding: flags.Encoding = None,
    source_timezone: flags.SourceTimezone = None,
    day: flags.PostsDay = None,
    collected_at: flags.CollectedAt = None,
) -> None:
    """Compare methods on posts whose column `label` holds their true topic."""

    chosen = parse_choices(timezone, None, topics, seed, granularity, parameters, embeddings)
    settings = load_settings()
    contenders = choose_contenders(
        methods or (["peaks"] if assignments else []), chosen, settings, collection
    )
    reading = parse_read_options(columns, encoding, source_timezone, day, collected_at)
    reading.columns.setdefault("label", "label")
    with show_progress():
        zone = settings.settle(collection, chosen).timezone
        posts = read_files(files, reading)
        others = [
            evaluate_assignments(path.stem, posts, zone, read_other_topics(path, posts["id"]))
            for path in assignments or ()
        ]
        evaluations = run_contenders(posts, zone, contenders, may_skip=not methods)
    print_evaluations(evaluations + others, limit, as_json)
