"""The table of vectors. Its migration explains the columns."""

from sqlalchemy import BigInteger, Date, Integer, LargeBinary, Table

from hottopic.store.tables import key, metadata, required

post_embeddings = Table(
    "post_embeddings",
    metadata,
    key("post_key", BigInteger),
    required("collection_id", Integer),
    required("day", Date),
    required("digest", LargeBinary),
    required("vector", LargeBinary),
)
