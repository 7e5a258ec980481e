"""The tables of crawling. The migrations explain their columns."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Integer, Table, Text
from sqlalchemy.dialects.postgresql import JSONB

from hottopic.store.tables import Moment, key, metadata, required

crawls = Table(
    "crawls",
    metadata,
    key("collection_id", Integer),
    key("source", Text),
    Column("crawled_at", Moment),
    Column("error", Text),
    Column("attempted_at", Moment),
    Column("read_until", Moment),
    required("is_stalled", Boolean),
    Column("lookup_error", Text),
)

cursors = Table(
    "cursors",
    metadata,
    key("collection_id", Integer),
    key("scope", Text),
    required("position", JSONB),
)

budgets = Table(
    "budgets",
    metadata,
    key("collection_id", Integer),
    key("source", Text),
    key("day", Date),
    required("spent", Integer),
)

crawl_gaps = Table(
    "crawl_gaps",
    metadata,
    key("collection_id", Integer),
    key("source", Text),
    key("starts_at", Moment),
    required("ends_at", Moment),
    key("reason", Text),
)

server_ids = Table(
    "server_ids",
    metadata,
    key("post_key", BigInteger),
    key("server", Text),
    required("server_id", Text),
)
