"""The tables of pages and digests. The migrations explain their columns."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Integer, Table, Text
from sqlalchemy.dialects.postgresql import JSONB

from hottopic.store.tables import Moment, key, metadata, required

pages = Table(
    "pages",
    metadata,
    key("collection_id", Integer),
    key("day", Date),
    required("analysis_id", BigInteger),
    required("is_in_progress", Boolean),
    required("story_names", JSONB),
    Column("silences", JSONB),
)

week_pages = Table(
    "week_pages",
    metadata,
    key("collection_id", Integer),
    key("monday", Date),
    required("is_in_progress", Boolean),
    required("story_names", JSONB),
)

digests = Table(
    "digests",
    metadata,
    key("collection_id", Integer),
    key("day", Date),
    key("target", Text),
    required("sent_at", Moment),
)
