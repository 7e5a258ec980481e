"""The demo's rankings, pinned so that a refactoring cannot change them unnoticed.

After a deliberate change to the detector, read the new rankings and pin them:
python -m tests.test_demo_rankings
"""

from pathlib import Path

import pandas as pd

import hottopic
from tests.made_up import WEEK

PINNED = Path(__file__).with_name("demo_rankings.csv")


def rank_demo():
    topics = hottopic.detect(pd.read_csv(WEEK)).topics
    return topics[["day", "rank", "is_hot", "posts", "authors", "title"]].to_csv(index=False)


def test_the_demo_ranks_as_pinned():
    assert rank_demo().splitlines() == PINNED.read_text().splitlines()


if __name__ == "__main__":
    PINNED.write_text(rank_demo())
