"""The table of machine-written headlines. The migrations explain its columns."""

from sqlalchemy import BigInteger, Column, Date, Integer, Table, Text, select
from sqlalchemy.dialects.postgresql import ARRAY

from hottopic.store.analyses.tables import topics
from hottopic.store.tables import key, metadata, required

headlines = Table(
    "headlines",
    metadata,
    key("headline_id", BigInteger),
    required("collection_id", Integer),
    required("day", Date),
    required("digest", Text),
    required("post_keys", ARRAY(BigInteger)),
    required("posts", Integer),
    Column("headline", Text),
    Column("summary", Text),
)

# To select beside the columns of `topics`.
HEADLINE, SUMMARY = (
    select(column).where(headlines.c.headline_id == topics.c.headline_id).scalar_subquery().label(column.name)
    for column in (headlines.c.headline, headlines.c.summary)
)
