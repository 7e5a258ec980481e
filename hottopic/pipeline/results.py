"""Days that were analysed in memory, as the tables that users get."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.describe.topics import NO_TOPICS
from hottopic.link.stories import STORY_SCHEMA
from hottopic.pipeline.memory import AnalysedDay
from hottopic.posts import POST_SCHEMA, TIME
from hottopic.report.credit import credit_title
from hottopic.splits import split_ranks

INTERNAL_COLUMNS = ["title_post", "centre_terms", "centre_weights"]
# Stands in where there is no day, so that an empty result still has its columns.
NO_DAY = AnalysedDay(
    date.min,
    POST_SCHEMA.empty_table(),
    replace(NO_TOPICS, topics=pa.unify_schemas([NO_TOPICS.topics.schema, STORY_SCHEMA]).empty_table()),
    0,
)


def tabulate_assignments(days: Sequence[AnalysedDay], key: str) -> pa.Table:
    """Return a row per post: its column `key`, and its day, topic, rank and side."""
    days = days or [NO_DAY]
    sizes = [len(day.posts) for day in days]
    ranks, sides = (
        np.concatenate([day.ranking.spread(column, len(day.posts)) for day in days])
        for column in ("rank", "side")
    )
    dates = days[0].day_of_post or np.array([day.day for day in days], "datetime64[D]").repeat(sizes)
    keys = [chunk for day in days if len(day.posts) for chunk in day.posts[key].chunks]
    columns = {
        key: pa.chunked_array(keys, pa.string()),
        "day": dates,
        "topic": pa.array(ranks + np.repeat([day.earlier_topics for day in days], sizes), mask=ranks == 0),
        "rank": pa.array(ranks, mask=ranks == 0),
        "side": pa.array(sides, mask=sides == 0),
    }
    return pa.table(columns)


def tabulate_topics(
    days: Sequence[AnalysedDay], timezone: str, limit: int | None = None, split_by: Sequence[str] = ()
) -> pa.Table:
    """Return a row for each of every day's first topics, with its title's author, examples and sides.

    Its `splits` count its posts by the kept columns in `split_by`.
    """
    tables = []
    for day in [day for day in days if len(day.ranking.topics)] or days[:1] or [NO_DAY]:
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
