"""The record of imported files, which makes importing one again free."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection

from hottopic.importing.options import ReadOptions
from hottopic.posts import Batch
from hottopic.store.bulk import copy_in
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.database import query
from hottopic.store.posts.removal import remove_posts
from hottopic.store.posts.saving import find_keys, save_batch

READING = TypeAdapter(ReadOptions)
OF_FILE = "collection_id = :collection_id and digest = :digest"


@dataclass
class Imported:
    posts: int = 0
    new_posts: int = 0
    skipped_rows: int = 0


def find_reading(connection: Connection, collection: Collection, digest: str) -> ReadOptions | None:
    """Return how a file with these bytes was read, if one was imported. That holds for the transaction."""
    lock_posts(connection, collection)
    values = {"collection_id": collection.collection_id, "digest": digest}
    stored = query(connection, f"select reading from imports where {OF_FILE}", **values).scalar()
    return None if stored is None else READING.validate_python(stored)


def undo_import(
    connection: Connection, collection: Collection, digest: str, batches: Iterable[Batch]
) -> None:
    keys = [key for batch in batches for key in find_keys(connection, collection, batch.posts)]
    remove_posts(connection, collection, keys, is_correction=True)
    query(
        connection,
        f"delete from imports where {OF_FILE}",
        collection_id=collection.collection_id,
        digest=digest,
    )


def import_batches(
    connection: Connection,
    collection: Collection,
    file: str,
    digest: str,
    reading: ReadOptions,
    batches: Iterable[Batch],
) -> Imported:
    import_id = query(
        connection,
        """insert into imports (collection_id, digest, reading, file)
           values (:collection_id, :digest, :reading, :file) returning import_id""",
        collection_id=collection.collection_id,
        digest=digest,
        reading=READING.dump_json(reading).decode(),
        file=file,
    ).scalar_one()
    total = Imported()
    for batch in batches:
        total.posts += len(batch.posts)
        total.new_posts += save_batch(connection, collection, batch)
        total.skipped_rows += len(batch.skipped)
        copy_in(connection, "import_skips", batch.skipped, import_id=import_id)
    # A file that has grown has the same bad rows as before.
    query(
        connection,
        """with counted as (
               update imports set posts = :posts, new_posts = :new_posts, skipped_rows = :skipped_rows
               where import_id = :import_id)
           delete from import_skips s using imports i
           where s.import_id = i.import_id and i.import_id < :import_id
             and (i.collection_id, i.file) = (:collection_id, :file)
             and (s.line, s.content) in (
                 select line, content from import_skips where import_id = :import_id)""",
        import_id=import_id,
        collection_id=collection.collection_id,
        file=file,
        **vars(total),
    )
    return total
