"""`hottopic evaluate`"""

from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.comparison import choose_contenders, print_evaluations, run_contenders
from hottopic.cli.flag_values import parse_choices
from hottopic.cli.progress import show_progress
from hottopic.cli.reading import read_files
from hottopic.config.settings import load_settings
from hottopic.importing.options import parse_read_options


def evaluate(
    files: flags.Files,
    methods: Annotated[
        list[str] | None,
        Option("--method", metavar="NAME", help="A method to score; repeat it for more.  [default: all]"),
    ] = None,
    limit: Annotated[int, Option(min=0, metavar="N", help="How many labels the table shows.")] = 10,
    as_json: flags.AsJson = False,
    collection: flags.CollectionName = "default",
    timezone: flags.Timezone = None,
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
    """Compare methods on posts whose column `label` holds their true topic."""

    chosen = parse_choices(timezone, None, topics, seed, granularity, parameters)
    settings = load_settings()
    contenders = choose_contenders(methods or [], chosen, settings, collection)
    reading = parse_read_options(columns, encoding, source_timezone, day, collected_at)
    reading.columns.setdefault("label", "label")
    with show_progress():
        zone = settings.settle(collection, chosen).timezone
        evaluations = run_contenders(read_files(files, reading), zone, contenders, may_skip=not methods)
    print_evaluations(evaluations, limit, as_json)
