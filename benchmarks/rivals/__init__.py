"""Other ways to find topics, behind the command line of `hottopic detect`. They need no hottopic."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

import pandas as pd
from numpy.typing import ArrayLike

MARKUP = r"https?://\S+|@\w+|&amp;|^RT "


def make_parser(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("posts", help="JSON Lines with id, created_at and text")
    parser.add_argument("--assignments", required=True, help="the CSV file to write: id, day, topic, rank")
    return parser


def write_assignments(arguments: Namespace, find_topics: Callable[[list[str]], ArrayLike]) -> None:
    """Cluster each UTC day's texts, without links and mentions, and rank by size. Topic -1 is no topic."""
    posts = pd.read_json(arguments.posts, lines=True, dtype=False)
    posts["day"] = pd.to_datetime(posts["created_at"], utc=True).dt.date
    texts = posts["text"].str.replace(MARKUP, " ", regex=True)
    found = texts.groupby(posts["day"]).transform(lambda day: find_topics(day.tolist()))
    posts["topic"] = found.astype("Int64").replace(-1, pd.NA)
    sizes = posts.groupby(["day", "topic"]).size()
    ranks = sizes.groupby("day").rank(method="first", ascending=False).astype("Int64").rename("rank")
    posts[["id", "day", "topic"]].join(ranks, on=["day", "topic"]).to_csv(arguments.assignments, index=False)
