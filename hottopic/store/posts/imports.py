"""The record of imported files, and storing or taking back what one of them gave."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from hottopic.importing.options import ReadOptions
from hottopic.posts import Batch
from hottopic.store.collections import Collection
from hottopic.store.posts.loading import load_by_keys
from hottopic.store.posts.reidentifying import reidentify_posts
from hottopic.store.posts.revising import Supplier, revise_posts
from hottopic.store.posts.saving import save_supplied
from hottopic.store.posts.skipped_rows import drop_repeated_skips, save_skips
from hottopic.store.posts.tables import imports, is_among
from hottopic.store.posts.versions import VERSION_SCHEMA, list_supplied

READING = TypeAdapter(ReadOptions)
POSTS_PER_STEP = 50_000


@dataclass(frozen=True)
class Import:
    """One content of a file, and how it was read."""

    import_id: int
    file: str
    digest: str
    size: int | None  # None while its posts' supplier is UNRECORDED
    reading: ReadOptions
    imported_at: datetime


@dataclass
class Imported:
    posts: int = 0
    new_posts: int = 0
    skipped_rows: int = 0


def list_imports(
    connection: Connection, collection: Collection, condition: ColumnElement[bool]
) -> list[Import]:
    """Return the collection's imports that meet the condition, the latest first."""
    rows = connection.execute(
        select(imports)
        .where(imports.c.collection_id == collection.collection_id, condition)
        .order_by(imports.c.import_id.desc())
    )
    return [
        Import(
            row.import_id,
            row.file,
            row.digest,
            row.size,
            READING.validate_python(row.reading),
            row.imported_at,
        )
        for row in rows
    ]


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


def save_import(
    connection: Connection, collection: Collection, supplier: Supplier, batches: Iterable[Batch]
) -> Imported:
    """Store an import's posts and bad rows, and take back what the imports that it replaces gave."""
    total = Imported()
    for batch in batches:
        reidentify_posts(connection, collection, batch.posts)
        total.posts += len(batch.posts)
        total.new_posts += save_supplied(connection, collection, batch, supplier)
        total.skipped_rows += len(batch.skipped)
        save_skips(connection, collection, supplier.number, batch.skipped)
    update_import(connection, supplier.number, **vars(total))
    drop_repeated_skips(connection, supplier.number)

    # Last, so that a post which both readings give keeps its key, and its day need not be analysed again.
    taking_back = replace(supplier, follows=frozenset())
    for replaced in supplier.replaces:
        keys = list_supplied(connection, replaced)
        for start in range(0, len(keys), POSTS_PER_STEP):
            stored = load_by_keys(connection, keys[start : start + POSTS_PER_STEP])
            revise_posts(connection, collection, stored, VERSION_SCHEMA.empty_table(), taking_back)
    return total
