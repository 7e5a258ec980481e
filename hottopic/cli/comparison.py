"""What `hottopic evaluate` runs and prints."""

import logging
from dataclasses import replace
from decimal import Decimal

import pandas as pd
import pyarrow as pa

from hottopic.cli.terminal import print_json, print_table
from hottopic.cluster import METHODS, find_method
from hottopic.config.options import Options
from hottopic.config.settings import Choices, Settings
from hottopic.errors import HottopicError
from hottopic.evaluation import Evaluation, evaluate_method
from hottopic.pipeline.stages import check_options
from hottopic.posts import split_days

logger = logging.getLogger(__name__)


def choose_contenders(
    methods: list[str], flags: Choices, settings: Settings, collection: str
) -> list[Options]:
    names = dict.fromkeys(name.strip().lower() for listed in methods or METHODS for name in listed.split(","))
    contenders = []
    for name in names:
        find_method(name)
        options = settings.settle(collection, flags.model_copy(update={"method": name})).options
        # Among several methods, a count and parameters are meant for the papers', and a model for `peaks`.
        if len(names) > 1 and name == "peaks":
            options = replace(options, topics=None, parameters={})
        elif len(names) > 1 and "peaks" in names:
            options = replace(options, embeddings=None)
        contenders.append(options)
    return contenders


def run_contenders(
    posts: pa.Table, timezone: str, contenders: list[Options], may_skip: bool
) -> list[Evaluation]:
    """Hear every refusal before any work starts. With `may_skip`, one only leaves its method out."""
    most_posts = max((len(day_posts) for _, day_posts in split_days(posts, timezone)), default=0)
    willing = []
    for options in contenders:
        try:
            check_options(most_posts, options)
            willing.append(options)
        except HottopicError as refusal:
            if not may_skip or options.embeddings:
                raise
            logger.warning("Left out %s: %s", options.method, refusal)
    if not willing:
        raise HottopicError("No method accepts these settings.")
    evaluations = []
    for options in willing:
        evaluations.append(evaluate_method(posts, timezone, options))
        logger.info("Scored %s", options.method)
    return evaluations


def print_evaluations(evaluations: list[Evaluation], limit: int, as_json: bool) -> None:
    overall: list[dict[str, object]] = [
        {"method": one.method, **one.overall, "seconds": one.seconds} for one in evaluations
    ]
    if as_json:
        for row, one in zip(overall, evaluations, strict=True):
            row["topics"] = [
                topic | {"rank": topic["rank"] or None} for topic in one.topics.to_dict("records")
            ]
        print_json(overall)
        return
    if limit:
        largest = [
            one.topics.head(limit).reset_index(drop=True).assign(method=one.method) for one in evaluations
        ]
        by_label = pd.concat(largest).sort_index(kind="stable")
        labels = len(evaluations[0].topics)
        print("By label" + (f" (the largest {limit} of {labels:,})" if labels > limit else ""))
        print_figures(by_label[["day", "label", "posts", "method", "precision", "recall", "f"]])
        print()
    print("Overall")
    print_figures(pd.DataFrame(overall, dtype=object))


def print_figures(figures: pd.DataFrame) -> None:
    rows = figures.to_numpy(object).tolist()
    print_table(
        list(figures),
        ([Decimal(f"{cell:.3f}") if isinstance(cell, float) else cell for cell in row] for row in rows),
    )
