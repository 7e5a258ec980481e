"""The whole analysis in memory. The flows run the same stages with PostgreSQL between them."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.cluster import find_method
from hottopic.config.options import Options
from hottopic.describe.topics import DESCRIPTION_SCHEMA, describe_ranking
from hottopic.posts import POST_SCHEMA, split_days
from hottopic.preprocess.extract import extract_terms
from hottopic.preprocess.terms import TermCounts
from hottopic.rank.ranking import TOPIC_SCHEMA, Ranking
from hottopic.rank.topics import rank_topics
from hottopic.window import HISTORY_DAYS, Window

INTERNAL_COLUMNS = ["title_post", "centre_terms", "centre_weights"]

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class AnalysedDay:
    day: date
    posts: pa.Table
    ranking: Ranking
    earlier_topics: int  # added to a rank, it numbers a topic across days

    def rank_posts(self) -> pa.Array:
        """Return the rank of each post's own topic, or null."""
        ranks = self.ranking.spread("rank", len(self.posts))
        return pa.array(ranks, mask=ranks == 0)


def analyse_days(posts: pa.Table, timezone: str, options: Options) -> Iterator[AnalysedDay]:
    """Rank each day's topics, the earliest day first."""
    method = find_method(options.method)
    days = list(split_days(posts, timezone))
    method.check(max((len(day_posts) for _, day_posts in days), default=0), options)
    earlier: dict[date, TermCounts] = {}
    earlier_topics = 0
    for when, day_posts in days:
        logger.debug("%s: analysing %s posts", when, f"{len(day_posts):,}")
        earlier = {past: counts for past, counts in earlier.items() if (when - past).days <= HISTORY_DAYS}
        day = Window(day_posts, extract_terms(day_posts, options), list(earlier.values()))
        vectors = method.vectorize(day)
        clustering = method.cluster(day, vectors, options)
        ranking = describe_ranking(day, vectors, rank_topics(day, vectors, clustering, method.rank_by))
        yield AnalysedDay(when, day_posts, ranking, earlier_topics)
        earlier_topics += len(ranking.topics)
        earlier[when] = day.terms.count_posts()


def tabulate_assignments(days: Sequence[AnalysedDay], key: str) -> pa.Table:
    """Return a row per post: its column `key`, and its day, topic and rank."""
    schema = pa.schema(
        [(key, pa.string()), ("day", pa.date32()), ("topic", pa.int64()), ("rank", pa.int32())]
    )
    tables = []
    for day in days:
        ranks = day.rank_posts()
        columns = [day.posts[key], pa.repeat(day.day, len(ranks)), pc.add(ranks, day.earlier_topics), ranks]
        tables.append(pa.table(columns, schema.names))
    return pa.concat_tables(tables or [schema.empty_table()])


def tabulate_topics(days: Sequence[AnalysedDay], limit: int | None = None) -> pa.Table:
    """Return a row per topic, with the texts of its example posts."""
    nothing = AnalysedDay(
        date.min,
        POST_SCHEMA.empty_table(),
        Ranking(pa.unify_schemas([TOPIC_SCHEMA, DESCRIPTION_SCHEMA]).empty_table(), None, None),
        0,
    )
    tables = []
    for day in days or [nothing]:
        topics = day.ranking.topics.slice(0, limit).drop_columns(INTERNAL_COLUMNS)
        examples = topics["examples"].combine_chunks()
        texts = pa.ListArray.from_arrays(
            examples.offsets, day.posts["text"].take(examples.values).combine_chunks()
        )
        tables.append(
            topics.drop_columns("examples")
            .append_column("examples", texts)
            .add_column(0, "day", pa.repeat(day.day, len(topics)))
            .add_column(1, "topic", pc.add(topics["rank"], day.earlier_topics))
        )
    return pa.concat_tables(tables)
