"""Labelled suites of posts, and the figures by which a detector is judged on them.

A suite is JSON Lines with id, created_at, text and label. A label names an event; a null label marks a
background post. Some suites also have `theme` (a broad kind of post) or `junk` (true for a promotion). A file
NAME.stories.json beside the suites groups the events of those whose names begin with NAME into stories;
otherwise each event is a story. Each figure is a mean over the UTC days on which it can be had:

    ami, ari  agreement of topics with events; a post in no topic is a topic of its own
    f1        mean F of the events of ten posts or more, each against its best topic or side
    top10     share of the first ten topics that match an event or a story (F over 0.5)
    big5      share of the five largest stories that one of those ten matches, as a whole or in an event
    lead      whether one of the first three topics matches the largest story (F over 0.4)
    repeats   share of the first ten topics that are mostly of a story that stands above them
    junk      share of the first ten topics that are mostly junk
    largest   share of the posts that are in the largest topic
    themes    AMI of the topics, or of their sides if that is higher, with the themes
"""

import json
from datetime import date
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from hottopic.evaluation import Numbers, count_overlaps, measure_agreement, score_labels, score_pairs
from hottopic.importing.containers.frames import read_frame
from hottopic.importing.options import ReadOptions

Part = Literal["all", "tuning", "held-out"]

ANSWERS = ["label", "story", "theme", "junk"]
HELD_OUT_EVERY = 3  # days
MIN_THEMED_POSTS = 100
FIGURES = ["ami", "ari", "f1", "top10", "big5", "repeats"]
# Where only a few events are labelled, only some figures mean anything.
FIGURES_OF_SUITE = {
    "brand-week": ["f1", "lead", "largest", "themes"],
    "claims-tr": ["f1"],
    "congress-fortnight": ["f1", "big5"],
    "keyword-week": ["f1", "big5", "lead", "junk"],
    "large-day": ["ami", "f1"],
    "live-match": ["f1"],
    "newsrooms-ru": ["f1", "big5", "lead"],
    "two-languages": ["f1", "repeats"],
}


def find_suites(folder: Path) -> dict[str, Path]:
    return {path.name.partition(".")[0]: path for path in sorted(folder.glob("*.jsonl*"))}


def read_suite(path: Path, prefix: int | None = None) -> pd.DataFrame:
    """Return a suite's posts, or its first `prefix`, with their `day` and `story`."""
    posts = pd.read_json(path, lines=True, dtype=False, nrows=prefix).astype({"id": str})
    story_of_event = {
        event: events[0]
        for grouping in path.parent.glob("*.stories.json")
        if path.name.startswith(grouping.name.partition(".")[0])
        for events in json.loads(grouping.read_text())
        for event in events
    }
    days = pd.to_datetime(posts["created_at"], utc=True).dt.date
    return posts.assign(day=days, story=posts["label"].replace(story_of_event))


def hide_answers(posts: pd.DataFrame) -> pd.DataFrame:
    """Return the posts of `read_suite` with only the columns that a detector may see."""
    return posts.drop(columns=["day", *ANSWERS], errors="ignore")


def import_posts(posts: pd.DataFrame) -> pa.Table:
    """Return the posts of `read_suite` as the stages take them, without the answers."""
    return read_frame(hide_answers(posts), ReadOptions()).posts


def choose_days(posts: pd.DataFrame, part: Part) -> list[date]:
    """Return the days that are scored. Every third day of a suite is held out: nothing is tuned on it.

    A detector still runs on all days, since each is the history of the next. A suite of one day cannot be
    split, because both halves would hold the same events, so it is whole in either part.
    """
    days = sorted(posts["day"].unique())
    held_out = days[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]
    if part == "all" or not held_out:
        return days
    return held_out if part == "held-out" else [day for day in days if day not in held_out]


def keep_meaningful(suite: str, scores: dict[str, float]) -> dict[str, float]:
    return {name: scores[name] for name in FIGURES_OF_SUITE.get(suite, FIGURES) if name in scores}


def score_suite(posts: pd.DataFrame) -> dict[str, float]:
    """Score the posts of `read_suite`, given the `rank` of each one's topic and, optionally, its `side`."""
    return pd.DataFrame([score_day(day) for _, day in posts.groupby("day")]).mean().dropna().to_dict()


def score_day(posts: pd.DataFrame, *, with_agreement: bool = True) -> dict[str, float]:
    """Score one day. Leaving out the agreement with events, ami and ari, saves most of the time."""
    ranks = posts["rank"].fillna(0).to_numpy(int)
    sides = posts["side"].fillna(0).to_numpy(int) if "side" in posts else np.zeros_like(ranks)
    # A topic's posts that are in no side make one more part. Posts in no topic keep the number 0.
    parts = np.unique(np.append(0, ranks * (sides.max() + 1) + sides), return_inverse=True)[1][1:]
    sizes = np.bincount(ranks, minlength=2)
    figures = {"largest": sizes[1:].max() / len(posts)}
    if "junk" in posts:
        figures["junk"] = (np.bincount(ranks, posts["junk"], 2) > sizes / 2)[1:11].sum() / 10
    if "theme" in posts and posts["theme"].count() >= MIN_THEMED_POSTS:
        themes = _number_by_size(posts["theme"])
        figures["themes"] = max(measure_agreement(themes, found)["ami"] for found in (ranks, parts))
    if posts["label"].isna().all():
        return figures

    events = _number_by_size(posts["label"])
    by_topic, by_part = score_labels(events, ranks), score_labels(events, parts)
    figures["f1"] = np.maximum(by_topic["f"], by_part["f"])[by_topic["posts"] >= 10].mean()
    if with_agreement:
        agreement = measure_agreement(events, ranks)
        figures |= {"ami": agreement["ami"], "ari": agreement["ari"]}
    return figures | _score_first_page(events, _number_by_size(posts["story"]), ranks)


def _score_first_page(events: Numbers, stories: Numbers, ranks: Numbers) -> dict[str, float]:
    story_of_event = stories[events >= 0][np.unique(events[events >= 0], return_index=True)[1]]
    whole, in_part = score_pairs(stories, ranks), score_pairs(events, ranks)
    in_part["label"] = story_of_event[in_part["label"]]
    matches = pd.concat([whole, in_part]).query("f > 0.5 and rank <= 10")
    is_mostly_of = count_overlaps(stories, ranks)[:, 1:11].toarray() > np.bincount(ranks)[1:11] / 2
    story_count = stories.max() + 1
    return {
        "top10": min(matches["rank"].nunique() / min(10, story_count), 1),
        "big5": matches.query("label < 5")["label"].nunique() / min(5, story_count),
        "lead": float(len(whole.query("label == 0 and f > 0.4 and rank <= 3")) > 0),
        "repeats": (is_mostly_of.sum(axis=1) - 1).clip(min=0).sum() / 10,
    }


def _number_by_size(labels: pd.Series) -> Numbers:
    """Number the labels from the commonest, which is 0. A null is -1."""
    return labels.value_counts().index.get_indexer(labels)
