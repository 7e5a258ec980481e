"""Days that were analysed in memory, as the tables that users get."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.describe.topics import DESCRIPTION_SCHEMA, SIDE_DESCRIPTION_SCHEMA
from hottopic.link.stories import STORY_SCHEMA
from hottopic.pipeline.memory import AnalysedDay
from hottopic.posts import POST_SCHEMA, TIME
from hottopic.rank.ranking import ASSIGNMENT_SCHEMA, SIDE_SCHEMA, TOPIC_SCHEMA, Ranking
from hottopic.report.credit import credit_title
from hottopic.splits import split_ranks

INTERNAL_COLUMNS = ["title_post", "centre_terms", "centre_weights"]
# Stands in where there is no day, so that an empty result still has its columns.
NO_DAY = AnalysedDay(
    date.min,
    POST_SCHEMA.empty_table(),
    Ranking(
        pa.unify_schemas([TOPIC_SCHEMA, DESCRIPTION_SCHEMA, STORY_SCHEMA]).empty_table(),
        pa.unify_schemas([SIDE_SCHEMA, SIDE_DESCRIPTION_SCHEMA]).empty_table(),
        ASSIGNMENT_SCHEMA.empty_table(),
    ),
    0,
)


def tabulate_assignments(days: Sequence[AnalysedDay], key: str) -> pa.Table:
    """Return a row per post: its column `key`, and its day, topic, rank and side."""
    tables = []
    for day in days or [NO_DAY]:
        ranks, sides = day.rank_posts(), day.ranking.spread("side", len(day.posts))
        columns = {
            key: day.posts[key] if len(ranks) else pa.array([], pa.string()),
            "day": day.day_of_post or pa.repeat(day.day, len(ranks)),
            "topic": pc.add(ranks, day.earlier_topics),
            "rank": ranks,
            "side": pa.array(sides, mask=sides == 0),
        }
        tables.append(pa.table(columns))
    return pa.concat_tables(tables)


def tabulate_topics(
    days: Sequence[AnalysedDay], timezone: str, limit: int | None = None, split_by: Sequence[str] = ()
) -> pa.Table:
    """Return a row for each of every day's first topics, with its title's author, examples and sides.

    Its `splits` count its posts by the kept columns in `split_by`.
    """
    tables = []
    for day in days or [NO_DAY]:
        topics, posts = day.ranking.topics.slice(0, limit), day.posts
        examples = topics["examples"].combine_chunks()
        texts = posts["text"].take(examples.values).combine_chunks()
        quoted = posts.select(["text", "author", "handle", "repost_of"]).take(
            topics["title_post"].drop_null()
        )
        titles = topics["title"].filter(is_quote := topics["title_post"].is_valid())
        credits = pa.array(map(credit_title, titles.to_pylist(), quoted.to_pylist()), pa.string())
        authors = pc.replace_with_mask(pa.nulls(len(topics), pa.string()), is_quote.combine_chunks(), credits)
        splits = split_ranks(posts["fields"], day.ranking.spread("rank", len(posts)), len(topics), split_by)
        tables.append(
            topics.drop_columns([*INTERNAL_COLUMNS, "examples"])
            .add_column(0, "day", pa.repeat(day.day, len(topics)))
            .add_column(1, "topic", pc.add(topics["rank"], day.earlier_topics))
            .append_column("is_quote", is_quote)
            .append_column("title_author", authors)
            .append_column("examples", pa.ListArray.from_arrays(examples.offsets, texts))
            .append_column("sides", _nest_sides(day.ranking.sides, len(topics), timezone))
            .append_column("splits", splits)
        )
    return pa.concat_tables(tables)


def _nest_sides(sides: pa.Table, topics: int, timezone: str) -> pa.ListArray:
    local = pa.timestamp("us", timezone)
    sides = sides.cast(
        pa.schema(field.with_type(local) if field.type == TIME else field for field in sides.schema)
    )
    offsets = np.searchsorted(sides["rank"].to_numpy(), np.arange(1, topics + 2)).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, sides.drop_columns("rank").to_struct_array().combine_chunks())
