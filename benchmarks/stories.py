"""Score the links between the topics of consecutive days, on a labelled suite.

    python -m benchmarks.stories SUITE [--part held-out]

Over the events of ten posts or more that a topic matches (F over 0.5) on a scored day and on the day before:

    recall     share of those events that keep their story
    precision  share of the links between such topics that join the same event
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from datetime import timedelta
from pathlib import Path
from typing import get_args

import pandas as pd

import hottopic
from benchmarks.suites import Part, choose_days, hide_answers, read_suite


def match_events(posts: pd.DataFrame) -> pd.DataFrame:
    """Return the day, label and story_id of each event that a topic matches."""
    found = hottopic.detect(hide_answers(posts))
    event_posts = posts.groupby(["day", "label"])["id"].transform("size")
    placed = posts.assign(topic=found.assignments["topic"], event_posts=event_posts)
    shared = placed.groupby(["day", "label", "event_posts", "topic"], as_index=False).size()
    pairs = shared.merge(found.topics[["topic", "story_id", "posts"]])
    matches = pairs.query("event_posts >= 10 and 2 * size > (posts + event_posts) / 2")
    return matches[["day", "label", "story_id"]]


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--part", choices=get_args(Part), default="all", help="the days to score")
    arguments = parser.parse_args()
    posts = read_suite(arguments.suite)
    matched = match_events(posts)
    scored = matched[matched["day"].isin(choose_days(posts, arguments.part))]
    links = scored.merge(matched.assign(day=matched["day"] + timedelta(1)), on="day")
    is_event, is_story = links["label_x"] == links["label_y"], links["story_id_x"] == links["story_id_y"]
    for name, is_right in (("recall", is_story[is_event]), ("precision", is_event[is_story])):
        print(f"{name} {is_right.mean():.3f} ({is_right.sum()} of {len(is_right)})")


if __name__ == "__main__":
    main()
