"""A file of posts into the database: once, and in place of what an earlier reading of it gave."""

import logging
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from sqlalchemy import Connection

from hottopic.importing.discovery import blame, name_file
from hottopic.importing.files import read_batches
from hottopic.importing.options import ReadOptions
from hottopic.intake.unrecorded import claim_posts, read_again, record_suppliers
from hottopic.posts import Batch
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.posts.empty_days import drop_empty_days
from hottopic.store.posts.imports import Import, Imported, add_import, drop_imports, list_imports, save_import
from hottopic.store.posts.revising import Supplier
from hottopic.store.posts.tables import UNRECORDED, imports

BLOCK_BYTES = 1 << 20

logger = logging.getLogger(__name__)


def store_file(
    connection: Connection, collection: Collection, path: Path, reading: ReadOptions, is_chosen: bool = False
) -> Imported | None:
    """Store the file's posts, or return None if the same content was stored before in the same way.

    Parameters
    ----------
    reading : how to read the file. Without flags, a file that was imported before, or has only grown
        since, is read as it was then : naming it again must not undo a correction.
    is_chosen : whether a reading without flags is a correction too.
    """
    collection, name = lock_posts(connection, collection), name_file(path)
    is_chosen = is_chosen or reading != ReadOptions()
    namesakes = list_imports(connection, collection, imports.c.file == name)
    with blame(path):
        digests = _digest_beginnings(path, {each.size for each in namesakes if each.size})
    size, digest = digests.popitem()

    same = list_imports(connection, collection, imports.c.digest == digest)
    if same and (same[0].reading == reading or not is_chosen):
        logger.info("%s: imported before", path.name)
        return None
    # The file that this one grew from is taken back whole, and with it a last row that was half-written.
    replaced = same + [each for each in namesakes if each.size and digests.get(each.size) == each.digest]
    if replaced and not is_chosen:
        reading = replaced[0].reading
    rewritten = [each for each in namesakes if each not in replaced]
    misread = _find_misread(rewritten, reading) if is_chosen else []
    if same or misread:
        logger.info("%s: imported before with other flags; replacing those posts", path.name)
        record_suppliers(connection, collection, digest, path)

    drop_imports(connection, (each.import_id for each in replaced))
    follows = frozenset(each.import_id if each.size else UNRECORDED for each in rewritten)
    taken_back = {each.import_id for each in replaced}
    for earlier in misread:
        # The rows that the file still has are found by reading them the old way, under a passing import.
        passing = add_import(connection, collection, name, digest, size, earlier.reading)
        claim_posts(connection, collection, read_again(earlier, path), Supplier(passing, follows=follows))
        drop_imports(connection, [passing])
        taken_back.add(passing)

    supplier = Supplier(
        add_import(connection, collection, name, digest, size, reading), frozenset(taken_back), follows
    )
    total = save_import(connection, collection, supplier, _read_with_progress(path, reading))
    drop_empty_days(connection, collection)
    _log_total(path, total)
    return total


def _digest_beginnings(path: Path, sizes: set[int]) -> dict[int, str]:
    """Return the hash of the file's first bytes for each size below its own, and last that of the whole."""
    digests, running, size = {}, sha256(), path.stat().st_size
    with path.open("rb") as file:
        for end in sorted({each for each in sizes if each < size} | {size}):
            while block := file.read(min(end - file.tell(), BLOCK_BYTES)):
                running.update(block)
            digests[end] = running.hexdigest()
    return digests


def _find_misread(rewritten: list[Import], reading: ReadOptions) -> list[Import]:
    """Return one earlier content of the file for each reading that this one corrects.

    Another --day or --collected-at is no correction: it says that the file now holds other posts.
    """
    return list(
        {
            repr(each.reading): each
            for each in rewritten
            if each.reading != reading
            and (each.reading.day, each.reading.collected_at) == (reading.day, reading.collected_at)
        }.values()
    )


def _read_with_progress(path: Path, reading: ReadOptions) -> Iterator[Batch]:
    posts = 0
    for batch in read_batches(path, reading):
        if posts:
            logger.info("%s: %s posts so far", path.name, f"{posts:,}")
        posts += len(batch.posts)
        yield batch


def _log_total(path: Path, total: Imported) -> None:
    logger.info("%s: %s posts, %s of them new", path.name, f"{total.posts:,}", f"{total.new_posts:,}")
    if total.skipped_rows:
        logger.warning(
            "%s: skipped %s bad rows. See why: hottopic sql 'select * from skipped_rows'",
            path.name,
            f"{total.skipped_rows:,}",
        )
