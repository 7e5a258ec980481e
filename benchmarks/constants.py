"""Vary each constant of the detector and the ranking in turn, and print what changes on the suites.

    python -m benchmarks.constants FOLDER [--suites NAME ...] [--constants NAME ...]

Each is halved and doubled, and switched off where a value does that. Only the days that are not held out are
used. Posts are preprocessed once, and only the steps from the first that reads a constant are run again.

    net     the sum of the changes in all suites' figures, with a gain counted as positive
    rows    the share of top-ten rows that are no longer among the ten with the same posts
    marks   how many of the topics that are still there changed is_hot, is_promotion or is_template
    sides   how many sides came or went

A constant for which nothing changes should be deleted, unless it bounds a cost or a test needs it.
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.suites import (
    ANSWERS,
    choose_days,
    find_suites,
    import_posts,
    keep_meaningful,
    read_suite,
    score_day,
)
from hottopic.cluster.method import Clustering
from hottopic.cluster.peaks import constants as detector_constants
from hottopic.cluster.peaks import fold_and_divide
from hottopic.cluster.peaks.detection import find_topics
from hottopic.cluster.peaks.labels import Labels
from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.config.options import Options
from hottopic.posts import split_days
from hottopic.preprocess.extract import extract_terms
from hottopic.preprocess.terms import TermCounts
from hottopic.rank import constants as ranking_constants
from hottopic.rank.topics import rank_topics
from hottopic.vectorize import constants as vector_constants
from hottopic.vectorize.presence import weigh_presence
from hottopic.window import Window

UNTUNED_SUITES = {"large-day", "sample-ja"}  # too slow, and unlabelled
LOWER_IS_BETTER = {"junk", "largest", "repeats"}
FIRST_AFTER_TOPICS = "LARGE_TOPICS"  # the detector's constants from this one on do not affect `find_topics`
MARKS = ["is_hot", "is_promotion", "is_template"]
OFF = {
    **dict.fromkeys(
        ["UNSHARED_WEIGHT", "USUAL_WEIGHT", "COPY_POWER", "PROMOTION_WEIGHT", "COVERAGE_POWER"], 1
    ),
    **dict.fromkeys(["TIME_WEIGHT", "COUNT_DISCOUNT", "CONTRAST_POWER", "SHARE_POWER", "TIMING_POWER"], 0),
    **dict.fromkeys(["SAMPLING_LOSS", "NOVELTY_MARGIN", "MIN_FOCUS", "HOT_NOVELTY"], 0),
}


@dataclass(frozen=True)
class Day:
    suite: str
    window: Window
    answers: pd.DataFrame  # a row per post of the window
    parts: Labels | None = None
    clustering: Clustering | None = None


@dataclass(frozen=True)
class Outcome:
    figures: pd.Series  # by suite and name
    topics: pd.DataFrame  # by a hash of their posts
    sides: set[int]  # the same hashes


def prepare_days(suite: str, path: Path) -> Iterator[Day]:
    frame = read_suite(path).set_index("id", drop=False)
    posts = import_posts(frame)
    scored = choose_days(frame, "tuning")
    history: list[TermCounts] = []
    for day, day_posts in split_days(posts, "UTC"):
        window = Window(day_posts, extract_terms(day_posts, Options()), history[-HISTORY_DAYS:])
        history.append(window.term_counts)
        if day in scored:
            yield Day(suite, window, frame.loc[day_posts["id"].to_pylist()].filter(ANSWERS))


def cluster_day(day: Day) -> Day:
    """Fill in whatever the day lacks."""
    window, parts = day.window, day.parts
    if parts is None:
        parts = find_topics(weigh_presence(window), window.hours, window.novelty, Options.granularity)
    return replace(
        day, parts=parts, clustering=day.clustering or fold_and_divide(window, parts, Options.granularity)
    )


def measure(days: list[Day]) -> Outcome:
    scores: dict[str, list[dict[str, float]]] = {}
    topics, sides = [], set()
    for number, day in enumerate(map(cluster_day, days)):
        assert day.clustering and day.clustering.sides is not None
        ranking = rank_topics(day.window, weigh_presence(day.window), day.clustering, "heat")
        found = day.answers.assign(
            **{name: ranking.spread(name, len(day.answers)) for name in ("rank", "side")}
        )
        figures = keep_meaningful(day.suite, score_day(found, with_agreement=False))
        scores.setdefault(day.suite, []).append(figures)
        marks = np.random.default_rng(number).integers(2**32, size=len(found))
        hashes = np.bincount(found["rank"], marks)[1:]
        topics.append(ranking.topics.select(["rank", *MARKS]).to_pandas().set_axis(hashes))
        sides |= set(np.bincount(day.clustering.sides + 1, marks)[1:])
    means = pd.concat({suite: pd.DataFrame(figures).mean() for suite, figures in scores.items()})
    return Outcome(means, pd.concat(topics).groupby(level=0).first(), sides)


def list_values(name: str, value: float) -> list[float]:
    half = value // 2 if isinstance(value, int) and value > 1 else value / 2
    double = value * 2 if value >= 1 or value < 0.5 else (1 + value) / 2  # a share stays below 1
    return list(dict.fromkeys([half, double, OFF.get(name, half)]))


def forget_steps(days: list[Day], module: ModuleType, name: str) -> list[Day]:
    """Drop the results that the constant can affect."""
    if module is ranking_constants:
        return days
    names = list(vars(detector_constants))
    if name in names[names.index(FIRST_AFTER_TOPICS) :]:
        return [replace(day, clustering=None) for day in days]
    return [replace(day, parts=None, clustering=None) for day in days]


def describe_change(before: Outcome, after: Outcome) -> str:
    changes = after.figures - before.figures
    gains = changes * [-1 if name in LOWER_IS_BETTER else 1 for _, name in changes.index]
    top_before, top_after = (outcome.topics.query("rank <= 10").index for outcome in (before, after))
    kept = before.topics.index.intersection(after.topics.index)
    marks = (before.topics.loc[kept, MARKS] != after.topics.loc[kept, MARKS]).any(axis=1).sum()
    largest = [
        f"{suite} {name} {changes[suite, name]:+.3f}"
        for suite, name in gains[gains != 0].abs().nlargest(3).index
    ]
    return (
        f"net {gains.sum():+.3f}  rows {1 - top_before.isin(top_after).mean():.3f}  marks {marks:3}  "
        f"sides {len(before.sides ^ after.sides):3}  {', '.join(largest)}"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--suites", nargs="+", metavar="NAME")
    parser.add_argument("--constants", nargs="+", metavar="NAME")
    arguments = parser.parse_args()
    paths = find_suites(arguments.folder)
    suites = arguments.suites or sorted(paths.keys() - UNTUNED_SUITES)
    days = [cluster_day(day) for suite in suites for day in prepare_days(suite, paths[suite])]
    baseline = measure(days)
    print(baseline.figures.unstack().to_string(float_format="{:.3f}".format, na_rep=""), flush=True)

    for module in (ranking_constants, vector_constants, detector_constants):
        for name, value in list(vars(module).items()):
            if name.isupper() and name in (arguments.constants or [name]):
                for other in list_values(name, value):
                    with patch.object(module, name, other):
                        change = describe_change(baseline, measure(forget_steps(days, module, name)))
                    print(f"{name:24} {value!s:.6} -> {other!s:8.8} {change}", flush=True)


if __name__ == "__main__":
    main()
