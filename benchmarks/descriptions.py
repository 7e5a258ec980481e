"""Print each day's first topics beside random posts of theirs, or vary the constants that describe them.

    python -m benchmarks.descriptions SUITE.jsonl.gz ... [--posts 8]
    python -m benchmarks.descriptions SUITE.jsonl.gz ... --vary

No score tells a good name or title from a misleading one, so they have to be read. --vary halves and doubles
each constant of hottopic/describe, and counts the printed rows and sides that change. A constant that changes
nothing should be deleted, unless it bounds a cost or a test needs it.
"""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.sparse import csr_array

from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.config.options import Options
from hottopic.describe import constants
from hottopic.describe.topics import DESCRIPTION_SCHEMA, SIDE_DESCRIPTION_SCHEMA, describe_ranking
from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions
from hottopic.pipeline.memory import analyse_window
from hottopic.posts import split_days
from hottopic.preprocess.terms import TermCounts
from hottopic.rank.ranking import Ranking
from hottopic.window import Window

ROWS = 10
COMPARED = ("name", "title", "keywords", "examples")


@dataclass(frozen=True)
class Day:
    day: date
    window: Window
    vectors: csr_array
    ranking: Ranking  # not yet described

    def describe(self) -> Ranking:
        return describe_ranking(self.window, self.vectors, self.ranking)


def rank_days(path: Path) -> Iterator[Day]:
    history: list[TermCounts] = []
    for day, posts in split_days(read_posts([path], ReadOptions()).posts, "UTC"):
        work = analyse_window(posts, history[-HISTORY_DAYS:], Options())
        history.append(work.window.term_counts)
        ranking = work["ranking"]
        topics = ranking.topics.drop_columns(DESCRIPTION_SCHEMA.names)
        sides = ranking.sides.drop_columns(SIDE_DESCRIPTION_SCHEMA.names)
        yield Day(day, work.window, work["features"], Ranking(topics, sides, ranking.assignments))


def print_rows(day: Day, post_count: int) -> None:
    ranking = day.describe()
    ranks = ranking.spread("rank", len(day.window.posts))
    for topic in ranking.topics[:ROWS].to_pylist():
        title = "" if topic["title_post"] is None else f"“{topic['title']}”"
        print(f"{day.day} {topic['rank']}. {topic['name']} ({topic['posts']} posts) {title}")
        chosen = np.random.default_rng(0).permutation(np.flatnonzero(ranks == topic["rank"]))[:post_count]
        for text in day.window.posts["text"].take(chosen).to_pylist():
            print("    ", " ".join(text.split())[:200])


def list_descriptions(days: list[Day]) -> dict[str, list]:
    rankings = [day.describe() for day in days]
    found = {
        name: [value for each in rankings for value in each.topics[name][:ROWS].to_pylist()]
        for name in COMPARED
    }
    return found | {"sides": [name for each in rankings for name in each.sides["name"].to_pylist()]}


def scale(value: float | tuple, factor: float) -> float | tuple:
    """Scale a number, or all but the first of several."""
    if isinstance(value, tuple):
        return (value[0], *(scale(each, factor) for each in value[1:]))
    return max(round(value * factor), 1) if isinstance(value, int) else value * factor


def vary_constants(days: list[Day]) -> None:
    usual = list_descriptions(days)
    modules = [module for name, module in sys.modules.items() if name.startswith("hottopic.describe.")]
    print(f"{len(usual['name'])} rows and {len(usual['sides'])} sides. Changed when halved / doubled:")
    for name in filter(str.isupper, vars(constants)):
        outcomes = []
        for value in [scale(getattr(constants, name), factor) for factor in (0.5, 2)]:
            with ExitStack() as patches:
                for module in modules:
                    if hasattr(module, name):
                        patches.enter_context(patch.object(module, name, value))
                outcomes.append(list_descriptions(days))
        changes = {
            column: "/".join(
                str(sum(a != b for a, b in zip(values, each[column], strict=True))) for each in outcomes
            )
            for column, values in usual.items()
        }
        print(f"{name:28}", *(f"{column} {change:8}" for column, change in changes.items()), flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("suites", nargs="+", type=Path)
    parser.add_argument("--posts", type=int, default=8, help="to print for each topic")
    parser.add_argument("--vary", action="store_true")
    arguments = parser.parse_args()
    days = [day for path in arguments.suites for day in rank_days(path)]
    if arguments.vary:
        vary_constants(days)
    else:
        for day in days:
            print_rows(day, arguments.posts)


if __name__ == "__main__":
    main()
