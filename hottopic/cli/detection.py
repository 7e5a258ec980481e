"""What `hottopic detect` prints and writes."""

import logging
from pathlib import Path

import pyarrow as pa
from pyarrow import csv

from hottopic.cli.terminal import print_json, print_ranking
from hottopic.pipeline.memory import AnalysedDay, tabulate_assignments, tabulate_topics

logger = logging.getLogger(__name__)


def warn_of_skipped(skipped: pa.Table) -> None:
    if len(skipped):
        first = skipped.slice(0, 1).to_pylist()[0]
        logger.warning(
            "Skipped %s bad rows; the first is line %s: %s", len(skipped), first["line"], first["reason"]
        )


def write_assignments(days: list[AnalysedDay], path: Path) -> None:
    with path.open("wb") as file:
        csv.write_csv(tabulate_assignments(days, "id"), file, csv.WriteOptions(quoting_header="none"))


def print_days(days: list[AnalysedDay], limit: int, as_json: bool) -> None:
    if as_json:
        print_json(tabulate_topics(days, limit).to_pylist())
        return
    if not days:
        print("There are no posts.")
    for day in days:
        topics = day.ranking.topics
        heading = f"{day.day:%A %-d %B %Y}: {len(day.posts):,} posts, {len(topics):,} topics"
        print_ranking(heading, topics.slice(0, limit).to_pylist())
        print()
