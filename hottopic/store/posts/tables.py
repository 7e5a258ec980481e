"""The tables of posts, of imports, and of what was removed. The migrations explain their columns."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Integer,
    LargeBinary,
    Table,
    Text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from hottopic.store.tables import Moment, key, metadata, required

# A post's supplier is the id of an import, or one of these.
CRAWLS = 0
UNRECORDED = -1  # the post was stored before suppliers were recorded


def _list_optional_columns() -> list[Column[Any]]:
    texts = ("platform", "author", "lang", "repost_of", "url", "handle", "quote_of", "original_author")
    return [
        Column("seen_at", Moment),
        *(Column(name, BigInteger) for name in ("reposts", "replies", "likes")),
        *(Column(name, Text) for name in (*texts, "restriction", "fields")),
    ]


stored_posts = Table(
    "stored_posts",
    metadata,
    key("post_key", BigInteger),
    required("collection_id", Integer),
    required("day", Date),
    Column("supplier", BigInteger),
    required("namespace", Text),
    required("id", Text),
    required("created_at", Moment),
    required("is_date_only", Boolean),
    required("text", Text),
    *_list_optional_columns(),
)

post_versions = Table(
    "post_versions",
    metadata,
    required("post_key", BigInteger),
    required("supplier", BigInteger),
    required("is_used", Boolean),
    required("has_same_text", Boolean),
    required("namespace", Text),
    required("id", Text),
    Column("created_at", Moment),
    Column("is_date_only", Boolean),
    Column("text", Text),
    *_list_optional_columns(),
)

imports = Table(
    "imports",
    metadata,
    key("import_id", BigInteger),
    required("collection_id", Integer),
    required("digest", Text),
    Column("size", BigInteger),
    required("reading", JSONB),
    required("file", Text),
    required("imported_at", Moment),
    required("posts", BigInteger),
    required("new_posts", BigInteger),
    required("skipped_rows", BigInteger),
    Column("posts_digest", Text),
    required("file_times", ARRAY(Moment)),
)

import_skips = Table(
    "import_skips",
    metadata,
    required("import_id", BigInteger),
    Column("line", BigInteger),
    required("reason", Text),
    Column("content", Text),
)

tombstones = Table(
    "tombstones",
    metadata,
    key("collection_id", Integer),
    key("namespace", Text),
    key("id", Text),
)

bans = Table(
    "bans",
    metadata,
    key("collection_id", Integer),
    key("digest", BigInteger),
)

pruned_days = Table(
    "pruned_days",
    metadata,
    key("collection_id", Integer),
    key("day", Date),
    required("timezone", Text),
    Column("traces", LargeBinary),
    Column("members", LargeBinary),
)

pruned_titles = Table(
    "pruned_titles",
    metadata,
    key("collection_id", Integer),
    required("day", Date),
    required("post_key", BigInteger),
    key("namespace", Text),
    key("id", Text),
)
