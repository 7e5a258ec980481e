"""The record of imported files."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Select, delete, insert, select, tuple_, update

from hottopic.importing.options import ReadOptions
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.posts.tables import imports

READING = TypeAdapter(ReadOptions)


@dataclass(frozen=True)
class Import:
    """One content of a file, and how it was read."""

    import_id: int
    file: str
    digest: str
    size: int | None  # None while its posts' supplier is UNRECORDED
    reading: ReadOptions
    imported_at: datetime
    posts: int
    posts_digest: str | None  # of the posts as they were read
    file_times: list[datetime]  # when the file was last changed, at each size that it was imported at


def list_imports(
    connection: Connection, collection: Collection, condition: ColumnElement[bool]
) -> list[Import]:
    """Return the collection's imports that meet the condition, the latest first."""
    rows = connection.execute(
        select(*(imports.c[field.name] for field in fields(Import)))
        .where(imports.c.collection_id == collection.collection_id, condition)
        .order_by(imports.c.import_id.desc())
    )
    return [Import(**{**row, "reading": READING.validate_python(row["reading"])}) for row in rows.mappings()]


def select_earlier_contents(import_id: int) -> Select[int]:
    """Select the ids of the earlier imports of the same file."""
    this = imports.alias()
    return select(imports.c.import_id).where(
        this.c.import_id == import_id,
        imports.c.import_id < import_id,
        tuple_(imports.c.collection_id, imports.c.file) == tuple_(this.c.collection_id, this.c.file),
    )


def add_import(
    connection: Connection, collection: Collection, file: str, digest: str, size: int, reading: ReadOptions
) -> int:
    """Record an import and return its id, which is the supplier of its posts."""
    row = {"file": file, "digest": digest, "size": size, "reading": READING.dump_python(reading, mode="json")}
    added = insert(imports).values(collection_id=collection.collection_id, **row)
    return connection.execute(added.returning(imports.c.import_id)).scalar_one()


def update_import(connection: Connection, import_id: int, **values: object) -> None:
    connection.execute(update(imports).filter_by(import_id=import_id).values(values))


def drop_imports(connection: Connection, import_ids: Iterable[int]) -> None:
    """Delete the records, with their bad rows. `save_import` takes back their posts."""
    connection.execute(delete(imports).where(is_among(imports.c.import_id, import_ids)))
