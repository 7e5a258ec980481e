"""The tables of days and their analyses. The migrations explain their columns."""

from datetime import date

from sqlalchemy import (
    REAL,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Date,
    Double,
    Integer,
    LargeBinary,
    Table,
    Text,
    and_,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from hottopic.store.collections import Collection
from hottopic.store.tables import Moment, key, metadata, required

days = Table(
    "days",
    metadata,
    key("collection_id", Integer),
    key("day", Date),
    required("posts", Integer),
    required("posts_version", BigInteger),
    required("counts_version", BigInteger),
    required("method", Text),
    required("is_pruned", Boolean),
)

day_terms = Table(
    "day_terms",
    metadata,
    key("collection_id", Integer),
    key("day", Date),
    required("fingerprint", Text),
    required("posts_version", BigInteger),
    required("posts", Integer),
    required("terms", ARRAY(Text)),
    required("spellings", ARRAY(Text)),
    required("posts_with_term", ARRAY(Integer)),
)

steps = Table(
    "steps",
    metadata,
    key("collection_id", Integer),
    key("day", Date),
    key("method", Text),
    key("step", Text),
    required("fingerprint", Text),
    required("seconds", REAL),
    Column("output", LargeBinary),
)

analyses = Table(
    "analyses",
    metadata,
    key("analysis_id", BigInteger),
    required("collection_id", Integer),
    required("day", Date),
    required("method", Text),
    required("settings", JSONB),
    required("version", Text),
    Column("data_version", BigInteger),
    Column("timings", JSONB),
    Column("ranked_at", Moment),
    Column("linked_at", Moment),
    Column("published_at", Moment),
    Column("authors", Integer),
    Column("link_version", BigInteger),
    Column("link_basis", ARRAY(BigInteger)),
)

post_vectors = Table(
    "post_vectors",
    metadata,
    key("analysis_id", BigInteger),
    key("block", BigInteger),
    required("post_keys", ARRAY(BigInteger)),
    required("terms", ARRAY(Text)),
    required("ends", ARRAY(Integer)),
    required("weights", ARRAY(REAL)),
)

post_densities = Table(
    "post_densities",
    metadata,
    key("analysis_id", BigInteger),
    key("post_key", BigInteger),
    Column("rho", Double),
    Column("delta", Double),
)

topics = Table(
    "topics",
    metadata,
    key("topic_id", BigInteger),
    Column("analysis_id", BigInteger),
    required("rank", Integer),
    required("size_rank", Integer),
    required("influence_rank", Integer),
    required("is_hot", Boolean),
    required("is_template", Boolean),
    required("is_promotion", Boolean),
    Column("story_id", BigInteger),
    Column("status", Text),
    required("name", Text),
    required("title", Text),
    Column("title_post", BigInteger),
    Column("headline_id", BigInteger),
    required("keywords", ARRAY(Text)),
    required("examples", ARRAY(BigInteger)),
    required("posts", Integer),
    Column("authors", Integer),
    Column("engagement", BigInteger),
    required("influence", Double),
    required("heat", Double),
    Column("lift", Double),
    required("centre_terms", ARRAY(Text)),
    required("centre_weights", ARRAY(REAL)),
    Column("set_aside_from", BigInteger),
    Column("merged_from", BigInteger),
    Column("own_story_id", BigInteger),
    Column("own_status", Text),
    Column("own_name", Text),
    Column("own_title", Text),
    Column("own_headline_id", BigInteger),
)

topic_sides = Table(
    "topic_sides",
    metadata,
    key("topic_id", BigInteger),
    key("side", Integer),
    required("name", Text),
    required("keywords", ARRAY(Text)),
    required("posts", Integer),
    Column("authors", Integer),
    Column("starts_at", Moment),
    Column("peak_at", Moment),
    Column("ends_at", Moment),
)

assignments = Table(
    "assignments",
    metadata,
    required("topic_id", BigInteger),
    required("post_key", BigInteger),
    required("membership", REAL),
    required("is_primary", Boolean),
    Column("side", Integer),
)


def of_day(table: Table, collection: Collection, day: date | ColumnElement[date]) -> ColumnElement[bool]:
    """Return the condition that picks one day's rows of a table."""
    return (table.c.collection_id == collection.collection_id) & (table.c.day == day)


# Each day with its analysis by the method that the views show.
shown_analyses = days.join(
    analyses, and_(*(days.c[name] == analyses.c[name] for name in ("collection_id", "day", "method")))
)
