"""How well topics are linked into stories.

    python -m benchmarks.stories FOLDER [--suites NAME ...] [--part held-out]

Over the events of ten posts or more that a topic matches (F over 0.5) on two days running, where the second
day is in the chosen part:

    recall     the share of those events that keep their story
    precision  the share of the links between such topics that join the same event
"""

from argparse import ArgumentParser
from datetime import timedelta
from pathlib import Path
from typing import get_args

import pandas as pd

import hottopic
from benchmarks.suites import ANSWERS, Part, choose_days, find_suites, read_suite

SUITES = ["events-en", "events-fr"]  # the others have few events that last two days
MIN_EVENT_POSTS = 10


def pair_days(posts: pd.DataFrame) -> pd.DataFrame:
    """Return every pair of matched events on one day and the next, with their labels and stories."""
    found = hottopic.detect(posts.drop(columns=[*ANSWERS, "day"], errors="ignore"))
    placed = posts[["day", "label"]].assign(
        topic=found.assignments["topic"], event_posts=posts.groupby(["day", "label"])["id"].transform("size")
    )
    overlaps = placed.value_counts().rename("shared").reset_index()
    overlaps = overlaps.merge(found.topics[["topic", "story_id", "posts"]], on="topic")
    f_score = 2 * overlaps["shared"] / (overlaps["posts"] + overlaps["event_posts"])
    matched = overlaps[(f_score > 0.5) & (overlaps["event_posts"] >= MIN_EVENT_POSTS)]
    return matched.merge(
        matched.assign(day=matched["day"] + timedelta(1)), on="day", suffixes=("", "_before")
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--suites", nargs="+", default=SUITES)
    parser.add_argument("--part", choices=get_args(Part), default="held-out")
    arguments = parser.parse_args()
    print("| suite | recall | precision |")
    for name in arguments.suites:
        posts = read_suite(find_suites(arguments.folder)[name])
        pairs = pair_days(posts)
        pairs = pairs[pairs["day"].isin(choose_days(posts, arguments.part))]
        is_same_event = pairs["label"] == pairs["label_before"]
        is_linked = pairs["story_id"] == pairs["story_id_before"]
        right = (is_same_event & is_linked).sum()
        shares = (
            f"{right / max(total, 1):.2f} ({right} of {total})"
            for total in (is_same_event.sum(), is_linked.sum())
        )
        print(f"| {name} | {' | '.join(shares)} |", flush=True)


if __name__ == "__main__":
    main()
