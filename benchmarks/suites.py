"""Labelled suites of posts, and the figures by which a detector is judged on them.

A suite is JSON Lines with id, created_at, text and label; a null label marks a background post. Each figure
is a mean over the UTC days that have labels:

    ami, ari  agreement with the labels; a post in no topic is a topic of its own
    f1        mean F of the events of ten posts or more, each against its best topic
    top10     share of the first ten topics that match an event (F over 0.5)
    big5      share of the five largest events that one of those ten matches
"""

from pathlib import Path

import pandas as pd

from hottopic.evaluation import Numbers, measure_agreement, score_labels, score_pairs


def find_suites(folder: Path) -> dict[str, Path]:
    return {path.name.partition(".")[0]: path for path in sorted(folder.glob("*.jsonl*"))}


def score_day(labels: Numbers, ranks: Numbers) -> dict[str, float]:
    agreement = measure_agreement(labels, ranks)
    events = score_labels(labels, ranks)
    matches = score_pairs(labels, ranks).query("f > 0.5 and rank <= 10")
    return {
        "ami": agreement["ami"],
        "ari": agreement["ari"],
        "f1": events.query("posts >= 10")["f"].mean(),
        "top10": matches["rank"].nunique() / min(10, len(events)),
        "big5": events["posts"].nlargest(5).index.isin(matches["label"]).mean(),
    }


def score_suite(posts: pd.DataFrame) -> dict[str, float]:
    """Score posts that have a created_at, a label and the rank of their topic."""
    days = posts.groupby(pd.to_datetime(posts["created_at"], utc=True).dt.date)
    scores = [
        score_day(pd.factorize(day["label"])[0], day["rank"].fillna(0).to_numpy(int))
        for _, day in days
        if day["label"].notna().any()
    ]
    return pd.DataFrame(scores).mean().to_dict()
