"""A file of posts into the database: once, and in place of what an earlier reading of it gave."""

import logging
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection, func

from hottopic.importing.discovery import blame, name_file
from hottopic.importing.options import ReadOptions
from hottopic.intake.known_files import digest_beginnings, is_read_alike
from hottopic.intake.reading import FileReading
from hottopic.intake.unrecorded import claim_posts, read_again, record_suppliers
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.posts.empty_days import drop_empty_days
from hottopic.store.posts.imports import Import, add_import, drop_imports, list_imports, update_import
from hottopic.store.posts.revising import Supplier
from hottopic.store.posts.skipped_rows import drop_skips
from hottopic.store.posts.supplying import Imported, merge_contested, save_import
from hottopic.store.posts.tables import UNRECORDED, imports
from hottopic.store.posts.versions import take_over_repeats

logger = logging.getLogger(__name__)


def store_file(
    connection: Connection, collection: Collection, path: Path, reading: ReadOptions, is_chosen: bool = False
) -> Imported | None:
    """Store the file's posts, or return None if the same content was stored before in the same way.

    Parameters
    ----------
    reading : how to read the file. Without flags, a file that was imported before, or has only grown
        since, is read as it was then: naming it again must not undo a correction.
    is_chosen : whether a reading without flags is a correction too.
    """
    collection, name = lock_posts(connection, collection), name_file(path)
    is_chosen = is_chosen or reading != ReadOptions()
    namesakes = list_imports(connection, collection, imports.c.file == name)
    with blame(path):
        digests = digest_beginnings(path, {each.size for each in namesakes if each.size})
    size, digest = digests.popitem()

    same = list_imports(connection, collection, imports.c.digest == digest)
    if is_read_alike(same, reading, is_chosen):
        logger.info("%s: imported before", path.name)
        return None
    replaced = same + [each for each in namesakes if each.size and digests.get(each.size) == each.digest]
    if replaced and not is_chosen:
        reading = replaced[0].reading
    rewritten = [each for each in namesakes if each not in replaced]
    misread = _find_misread(rewritten, reading) if is_chosen else []
    if same or misread:
        logger.info("%s: imported before with other flags; replacing those posts", path.name)
        record_suppliers(connection, collection, digest, path)

    follows = frozenset(each.import_id if each.size else UNRECORDED for each in rewritten)
    if replaced and replaced == namesakes[:1] and replaced[0].reading == reading and not misread:
        file = FileReading(path, reading)
        if file.skip_known(grown := replaced[0]):
            _extend_import(connection, collection, grown, file, digest, size)
            return _save(connection, collection, Supplier(grown.import_id, follows=follows), file)

    # Otherwise the file that this one grew from is taken back whole, with any half-written last row.
    taken_back = {each.import_id for each in replaced}
    for import_id in sorted(taken_back):
        take_over_repeats(connection, import_id)
    drop_imports(connection, taken_back)
    for earlier in misread:
        # The rows that the file still has are found by reading them the old way, under a passing import.
        passing = add_import(connection, collection, name, digest, size, earlier.reading)
        claim_posts(connection, collection, read_again(earlier, path), Supplier(passing, follows=follows))
        drop_imports(connection, [passing])
        taken_back.add(passing)

    file = FileReading(path, reading)
    import_id = add_import(connection, collection, name, digest, size, reading)
    update_import(connection, import_id, file_times=[file.file_time])
    return _save(connection, collection, Supplier(import_id, frozenset(taken_back), follows), file)


def _extend_import(
    connection: Connection, collection: Collection, grown: Import, file: FileReading, digest: str, size: int
) -> None:
    """Have an import stand for the file as it is now, so that its posts need not be stored again."""
    content = {"digest": digest, "size": size, "file_times": [*grown.file_times, file.file_time]}
    update_import(connection, grown.import_id, imported_at=func.now(), **content)
    drop_skips(connection, grown.import_id)
    merge_contested(connection, collection, Supplier(grown.import_id))


def _save(connection: Connection, collection: Collection, supplier: Supplier, file: FileReading) -> Imported:
    total = replace(save_import(connection, collection, supplier, file), posts=file.digest.posts)
    update_import(connection, supplier.number, posts_digest=file.digest.value, **vars(total))
    drop_empty_days(connection, collection)
    _log_total(file.path, total)
    return total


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


def _log_total(path: Path, total: Imported) -> None:
    logger.info("%s: %s posts, %s of them new", path.name, f"{total.posts:,}", f"{total.new_posts:,}")
    if total.skipped_rows:
        logger.warning(
            "%s: skipped %s bad rows. See why: hottopic sql 'select * from skipped_rows'",
            path.name,
            f"{total.skipped_rows:,}",
        )
