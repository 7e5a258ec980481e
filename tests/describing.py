"""Describing made-up topics, whatever the detector would make of their posts."""

import numpy as np
import pyarrow as pa

from hottopic.config.options import Options
from hottopic.describe.topics import describe_ranking
from hottopic.matrices.rows import scale_rows
from hottopic.preprocess.extract import extract_terms
from hottopic.rank.ranking import Ranking
from hottopic.window import Window
from tests.made_up import post, table


def describe_day(topics, others=()):
    """A topic is a list of posts, or a tuple of such lists, its sides. A post is a text or a dict of fields.

    The topics are ranked in the order given. Posts are numbered in that order too, each by a new author.
    """
    members, sides = [], []
    for rank, topic in enumerate(topics, 1):
        for side, items in enumerate(topic, 1) if isinstance(topic, tuple) else [(None, topic)]:
            members += [(item, rank, side) for item in items]
            sides += [rank] * bool(side)
    items = [item for item, _, _ in members] + list(others)
    posts = table(*(_make_post(number, item) for number, item in enumerate(items)))
    assignments = {
        "post": np.arange(len(members)),
        "rank": [rank for _, rank, _ in members],
        "side": pa.array([side for _, _, side in members], pa.int32()),
        "is_primary": [True] * len(members),
    }
    ranks = np.arange(1, len(topics) + 1)
    ranking = Ranking(
        pa.table({"rank": ranks, "size_rank": ranks, "is_hot": ranks == 1}),
        pa.table({"rank": pa.array(sides, pa.int32())}),
        pa.table(assignments),
    )
    terms = extract_terms(posts, Options())
    return describe_ranking(Window(posts, terms, []), scale_rows(terms.counts), ranking)


def describe(*topics, others=()):
    return describe_day(topics, others).topics.to_pylist()


def _make_post(number, item):
    fields = item if isinstance(item, dict) else {"text": item}
    usual = {"author": f"author{number}", "repost_of": "@a" if fields["text"].startswith("RT @") else None}
    return post(**{"id": str(number)} | usual | fields)
