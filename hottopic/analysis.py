"""The whole analysis in memory. The flows run the same stages with PostgreSQL between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.cluster import find_method
from hottopic.day import HISTORY_DAYS, Day
from hottopic.options import Options
from hottopic.posts import split_days
from hottopic.preprocess.extract import extract_terms
from hottopic.preprocess.terms import TermCounts
from hottopic.rank.ranking import Ranking
from hottopic.rank.topics import rank_topics


@dataclass(frozen=True)
class AnalysedDay:
    day: date
    posts: pa.Table
    ranking: Ranking

    def rank_posts(self) -> pa.Array:
        """Return the rank of each post's own topic, or null."""
        primary = self.ranking.assignments.filter(pc.field("is_primary"))
        ranks = np.zeros(len(self.posts), np.int32)
        ranks[primary["post"].to_numpy()] = primary["rank"].to_numpy()
        return pa.array(ranks, mask=ranks == 0)


def analyse_days(posts: pa.Table, timezone: str, options: Options) -> Iterator[AnalysedDay]:
    """Rank each day's topics, the earliest day first."""
    method = find_method(options.method)
    days = list(split_days(posts, timezone))
    method.check(max((len(day_posts) for _, day_posts in days), default=0), options)
    earlier: dict[date, TermCounts] = {}
    for when, day_posts in days:
        earlier = {past: counts for past, counts in earlier.items() if (when - past).days <= HISTORY_DAYS}
        day = Day(day_posts, extract_terms(day_posts, options), list(earlier.values()))
        vectors = method.vectorize(day)
        clustering = method.cluster(day, vectors, options)
        yield AnalysedDay(when, day_posts, rank_topics(day, vectors, clustering, method.rank_by))
        earlier[when] = day.terms.count_posts()
