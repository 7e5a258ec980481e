"""The table of failed deliveries. The migrations explain its columns."""

from sqlalchemy import Integer, Table, Text

from hottopic.store.tables import key, metadata, required

failed_deliveries = Table(
    "failed_deliveries",
    metadata,
    key("collection_id", Integer),
    key("kind", Text),
    required("error", Text),
)
