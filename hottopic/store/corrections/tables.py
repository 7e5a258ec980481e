"""The tables of corrections. The migrations explain their columns."""

from sqlalchemy import REAL, BigInteger, Column, Date, Integer, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from hottopic.store.tables import Moment, key, metadata, required

story_corrections = Table(
    "story_corrections",
    metadata,
    key("correction_id", BigInteger),
    required("collection_id", Integer),
    required("made_at", Moment),
    required("kind", Text),
    required("given_ids", ARRAY(BigInteger)),
    Column("name", Text),
)

anchors = Table(
    "anchors",
    metadata,
    key("anchor_id", BigInteger),
    required("correction_id", BigInteger),
    required("story_ids", ARRAY(BigInteger)),
    required("first_day", Date),
    required("last_day", Date),
    Column("sampled_until", Moment),
)

anchor_posts = Table(
    "anchor_posts",
    metadata,
    key("anchor_id", BigInteger),
    key("post_key", BigInteger),
    required("day", Date),
    required("weight", REAL),
)
