"""What the table definitions share. The migrations make the schema; a test holds these against it."""

from typing import Any

from sqlalchemy import Column, ColumnElement, DateTime, Integer, MetaData, Table, Text, literal_column
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

metadata = MetaData()
Moment = DateTime(timezone=True)


def required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True)


def row_version(table: Table) -> ColumnElement[str]:
    """Return a value that changes whenever a row is written: its transaction's id, and its place on disk."""
    return literal_column(f"concat({table.name}.xmin, {table.name}.ctid)", Text)


def row_age(table: Table) -> ColumnElement[int]:
    """Return how many transactions ago a row was written."""
    return literal_column(f"age({table.name}.xmin)", Integer)


collections = Table(
    "collections",
    metadata,
    key("collection_id", Integer),
    required("name", Text),
    required("timezone", Text),
    required("method", Text),
    required("tuning", JSONB),
    required("configured", JSONB),
    Column("last_run_at", Moment),
    Column("last_error", Text),
    required("artifact_tag", Text),
    Column("configured_by", Text),
    required("split_by", ARRAY(Text)),
)
