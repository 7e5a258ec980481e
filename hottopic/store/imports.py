"""The record of imported files, which makes importing one again free."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from hottopic.posts import Batch
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.columns import copy_in
from hottopic.store.database import query
from hottopic.store.posts import save_batch


@dataclass
class Imported:
    posts: int = 0
    new_posts: int = 0
    skipped_rows: int = 0


def import_batches(
    connection: Connection, collection: Collection, file: str, fingerprint: str, batches: Iterable[Batch]
) -> Imported | None:
    """Store a file's batches, or return None, reading none of them, if that was done before."""
    lock_posts(connection, collection)
    import_id = query(
        connection,
        """insert into imports (collection_id, fingerprint, file) values (:collection_id, :fingerprint, :file)
           on conflict do nothing returning import_id""",
        collection_id=collection.collection_id,
        fingerprint=fingerprint,
        file=file,
    ).scalar()
    if import_id is None:
        return None
    total = Imported()
    for batch in batches:
        total.posts += len(batch.posts)
        total.new_posts += save_batch(connection, collection, batch)
        total.skipped_rows += len(batch.skipped)
        copy_in(connection, "import_skips", batch.skipped, import_id=import_id)
    query(
        connection,
        """update imports set posts = :posts, new_posts = :new_posts, skipped_rows = :skipped_rows
           where import_id = :import_id""",
        import_id=import_id,
        **vars(total),
    )
    return total
