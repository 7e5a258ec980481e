"""One preprocessed day, as the later stages see it."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from hottopic.preprocess.terms import TermCounts, Terms

HISTORY_DAYS = 14


@dataclass(frozen=True)
class Day:
    posts: pa.Table  # in the order of `sort_posts`
    terms: Terms  # a row per post
    history: Sequence[TermCounts]  # of the days with posts among the HISTORY_DAYS before, oldest first
