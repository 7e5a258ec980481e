"""The imports from before suppliers were recorded. Only their files can still say what they gave."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.importing.files import read_batches
from hottopic.intake.known_files import digest_file
from hottopic.posts import BY_CONTENT, TIME, Batch
from hottopic.store.collections import Collection
from hottopic.store.posts.amendments import keep_held
from hottopic.store.posts.deletion import Cause, delete_posts
from hottopic.store.posts.empty_days import drop_empty_days
from hottopic.store.posts.imports import Import, list_imports, update_import
from hottopic.store.posts.matching import find_stored
from hottopic.store.posts.reidentifying import reidentify_posts
from hottopic.store.posts.revising import Supplier
from hottopic.store.posts.saving import save_supplied
from hottopic.store.posts.tables import UNRECORDED, imports


def find_unchanged(candidates: Iterable[Import]) -> Iterator[tuple[Import, Path]]:
    """Yield the imports whose files are still where they were and as they were."""
    for candidate in candidates:
        path = Path(candidate.file)
        with suppress(OSError):
            if path.is_file() and digest_file(path) == candidate.digest:
                yield candidate, path


def read_again(earlier: Import, path: Path) -> Iterator[pa.Table]:
    """Yield a file's posts under an earlier import's reading, as far as that reading can make sense of it."""
    with suppress(HottopicError):
        for batch in read_batches(path, earlier.reading):
            yield batch.posts


def claim_posts(
    connection: Connection, collection: Collection, posts: Iterable[pa.Table], supplier: Supplier
) -> None:
    """Record the supplier's copies of those posts that are stored. No post is added."""
    supplier = replace(supplier, is_claiming=True)
    for some in posts:
        reidentify_posts(connection, collection, some)
        save_supplied(connection, collection, keep_held(connection, collection, Batch(some)), supplier)


def record_suppliers(connection: Connection, collection: Collection, digest: str, path: Path) -> None:
    """Find out what the unrecorded imports gave, so that correcting one of them spares the others' posts.

    Parameters
    ----------
    digest, path : a file that is at hand, wherever it lay when it was imported.
    """
    unrecorded = list_imports(connection, collection, imports.c.size.is_(None))
    at_hand = [(each, path) for each in unrecorded if each.digest == digest]
    for earlier, file in [*find_unchanged(each for each in unrecorded if each.digest != digest), *at_hand]:
        posts = (_as_seen_then(some, earlier) for some in read_again(earlier, file))
        claim_posts(
            connection, collection, posts, Supplier(earlier.import_id, follows=frozenset([UNRECORDED]))
        )
        update_import(connection, earlier.import_id, size=file.stat().st_size)


def drop_half_written(connection: Connection, collection: Collection, identity: dict[str, str]) -> None:
    """Delete what was a file's last post, unless the file has supplied it again now that it has grown."""
    renamed = identity | {"namespace": f"{BY_CONTENT}:{identity['namespace']}"}  # by the migration
    stored = find_stored(connection, collection, pa.Table.from_pylist([identity, renamed]))
    keys = stored.filter(pc.field("supplier") == UNRECORDED)["post_key"].to_pylist()
    delete_posts(connection, collection, keys, Cause.CORRECTED)
    drop_empty_days(connection, collection)


def _as_seen_then(posts: pa.Table, earlier: Import) -> pa.Table:
    """Copying a file renews its time of change, but its posts were seen before it was imported."""
    imported_at = pa.scalar(earlier.imported_at, TIME)
    seen_at = pc.if_else(pc.greater(posts["seen_at"], imported_at), imported_at, posts["seen_at"])
    return posts.set_column(posts.schema.get_field_index("seen_at"), "seen_at", seen_at)
