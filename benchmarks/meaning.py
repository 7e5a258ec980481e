"""Score the default detector on labelled suites, with a sentence model and without.

    python -m benchmarks.meaning FOLDER [--suites NAME ...] [--part held-out] [--model NAME]

benchmarks/suites.py defines the figures. Every day gives its terms to the history, but only those that are
scored are embedded.
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import pandas as pd

from benchmarks.suites import (
    Part,
    choose_days,
    find_suites,
    import_posts,
    keep_meaningful,
    read_suite,
    score_day,
)
from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.config.model_names import locate_model, spell_model
from hottopic.config.options import Options
from hottopic.pipeline.memory import analyse_window
from hottopic.posts import split_days
from hottopic.preprocess.extract import extract_terms
from hottopic.preprocess.terms import TermCounts

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NOT_ENGLISH = {"claims-tr", "events-fr", "newsrooms-ru", "two-languages", "weibo-day", "weibo-six"}
LEFT_OUT = {"large-day", "sample-ja"}  # slow, and unlabelled


def score_days(path: Path, part: Part, model: str) -> Iterator[dict[str, object]]:
    suite = read_suite(path)
    scored, answers = choose_days(suite, part), suite.set_index("id")
    posts = import_posts(suite)
    history: list[TermCounts] = []
    for day, day_posts in split_days(posts, "UTC"):
        for embeddings in (None, model) if day in scored else ():
            work = analyse_window(day_posts, history[-HISTORY_DAYS:], Options(embeddings=embeddings))
            found = {column: work["ranking"].spread(column, len(day_posts)) for column in ("rank", "side")}
            figures = score_day(answers.loc[day_posts["id"].to_pylist()].reset_index().assign(**found))
            yield {"model": "with" if embeddings else "without", **figures}
        history.append(extract_terms(day_posts, Options()).count_posts())


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--suites", nargs="+", metavar="NAME")
    parser.add_argument("--part", choices=get_args(Part), default="all", help="the days to score")
    parser.add_argument("--model", help="default: the English or the multilingual MiniLM, by suite")
    arguments = parser.parse_args()
    paths = find_suites(arguments.folder)
    for suite in arguments.suites or sorted(set(paths) - LEFT_OUT):
        model = arguments.model or (MULTILINGUAL_MODEL if suite in NOT_ENGLISH else ENGLISH_MODEL)
        days = pd.DataFrame(
            score_days(paths[suite], arguments.part, spell_model(locate_model(model, Path())))
        )
        for label, means in days.groupby("model", sort=False).mean().iterrows():
            figures = keep_meaningful(suite, means.dropna().to_dict())
            print(
                f"{suite:<20}{label:<8}",
                *(f"{name} {value:.3f}" for name, value in figures.items()),
                flush=True,
            )


if __name__ == "__main__":
    main()
