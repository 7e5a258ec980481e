"""A file of posts into the database, once."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from pathlib import Path

from sqlalchemy import Connection

from hottopic.importing.discovery import blame, name_file
from hottopic.importing.files import read_batches
from hottopic.importing.options import ReadOptions
from hottopic.posts import Batch
from hottopic.store.collections import Collection
from hottopic.store.posts.imports import Imported, find_reading, import_batches, undo_import

logger = logging.getLogger(__name__)


def store_file(
    connection: Connection,
    collection: Collection,
    path: Path,
    reading: ReadOptions,
    watch: Callable[[Batch], None] = lambda batch: None,
) -> Imported | None:
    """Store the file's posts, or return None if a file with the same content was stored before."""

    def read() -> Iterator[Batch]:
        posts = 0
        for batch in read_batches(path, reading):
            if posts:
                logger.info("%s: %s posts so far", path.name, f"{posts:,}")
            posts += len(batch.posts)
            watch(batch)
            yield batch

    with blame(path), path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if (earlier := find_reading(connection, collection, digest)) is not None:
        # No flags do not mean other flags: the same file named again must not undo a correction.
        if reading in (earlier, ReadOptions()):
            logger.info("%s: imported before", path.name)
            return None
        logger.info("%s: imported before with other flags; replacing those posts", path.name)
        undo_import(connection, collection, digest, read_batches(path, earlier))
    total = import_batches(connection, collection, name_file(path), digest, reading, read())
    logger.info("%s: %s posts, %s of them new", path.name, f"{total.posts:,}", f"{total.new_posts:,}")
    if total.skipped_rows:
        logger.warning(
            "%s: skipped %s bad rows. See why: hottopic sql 'select * from skipped_rows'",
            path.name,
            f"{total.skipped_rows:,}",
        )
    return total
