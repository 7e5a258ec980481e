"""The tables of pages, evidence, search and digests. The migrations explain their columns."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Integer, LargeBinary, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from hottopic.store.tables import Moment, key, metadata, required

pages = Table(
    "pages",
    metadata,
    key("collection_id", Integer),
    key("day", Date),
    required("analysis_id", BigInteger),
    required("is_in_progress", Boolean),
    required("story_ids", ARRAY(BigInteger)),
    required("named_stories", ARRAY(BigInteger)),
    Column("neighbours", ARRAY(Date)),
    Column("silences", JSONB),
    required("entry", Text),
)

week_pages = Table(
    "week_pages",
    metadata,
    key("collection_id", Integer),
    key("monday", Date),
    required("is_in_progress", Boolean),
    required("story_ids", ARRAY(BigInteger)),
)

digests = Table(
    "digests",
    metadata,
    key("collection_id", Integer),
    key("day", Date),
    key("target", Text),
    required("sent_at", Moment),
)

story_pages = Table(
    "story_pages",
    metadata,
    key("collection_id", Integer),
    key("story_id", BigInteger),
    required("name", Text),
    required("posts", BigInteger),
    required("days", ARRAY(Date)),
    required("first_day", Date),
    required("last_day", Date),
    required("entry", Text),
)

topic_evidence = Table(
    "topic_evidence",
    metadata,
    key("topic_id", BigInteger),
    required("collection_id", Integer),
    required("day", Date),
    required("posts", Integer),
    required("reposts", Integer),
    Column("took_off_at", Moment),
    *(required(name, ARRAY(Text)) for name in ("links", "hashtags", "accounts")),
    *(required(name, ARRAY(BigInteger)) for name in ("first_posts", "telling_posts", "account_engagement")),
    *(required(name, ARRAY(Integer)) for name in ("posts_by_hour", "link_posts", "hashtag_posts")),
    *(required(name, ARRAY(Integer)) for name in ("account_posts", "account_reposts")),
    required("words", Text),
)

word_blocks = Table(
    "word_blocks",
    metadata,
    required("collection_id", Integer),
    required("day", Date),
    *(required(name, BigInteger) for name in ("first_topic", "first_key", "last_key")),
    required("words", Text),
    *(required(name, LargeBinary) for name in ("lengths", "postings")),
)

distinctive_words = Table(
    "distinctive_words",
    metadata,
    key("topic_id", BigInteger),
    required("collection_id", Integer),
    required("day", Date),
    required("words", Text),
)

indexed_days = Table(
    "indexed_days",
    metadata,
    key("collection_id", Integer),
    key("day", Date),
    required("posts_state", Text),
    required("topic_ids", ARRAY(BigInteger)),
)
