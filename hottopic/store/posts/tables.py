"""The tables of posts and imports. The migrations explain their columns."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Integer, Table, Text
from sqlalchemy.dialects.postgresql import JSONB

from hottopic.store.tables import Moment, key, metadata, required

stored_posts = Table(
    "stored_posts",
    metadata,
    key("post_key", BigInteger),
    required("created_at", Moment),
    Column("seen_at", Moment),
    Column("reposts", BigInteger),
    Column("replies", BigInteger),
    Column("likes", BigInteger),
    required("collection_id", Integer),
    required("day", Date),
    required("is_date_only", Boolean),
    required("namespace", Text),
    required("id", Text),
    Column("platform", Text),
    Column("author", Text),
    Column("lang", Text),
    Column("repost_of", Text),
    Column("url", Text),
    required("text", Text),
    Column("handle", Text),
    Column("quote_of", Text),
    Column("original_author", Text),
    Column("restriction", Text),
)

tombstones = Table(
    "tombstones",
    metadata,
    key("collection_id", Integer),
    key("namespace", Text),
    key("id", Text),
)

forgotten_names = Table(
    "forgotten_names",
    metadata,
    key("collection_id", Integer),
    key("digest", Text),
)

imports = Table(
    "imports",
    metadata,
    key("import_id", BigInteger),
    required("collection_id", Integer),
    required("digest", Text),
    required("reading", JSONB),
    required("file", Text),
    required("imported_at", Moment),
    required("posts", BigInteger),
    required("new_posts", BigInteger),
    required("skipped_rows", BigInteger),
)

import_skips = Table(
    "import_skips",
    metadata,
    required("import_id", BigInteger),
    Column("line", BigInteger),
    required("reason", Text),
    Column("content", Text),
)
