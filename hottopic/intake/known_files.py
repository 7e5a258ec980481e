"""Recognising a file by its bytes. Kept light, since a run with nothing new asks only this."""

from hashlib import file_digest, sha256
from pathlib import Path

from sqlalchemy import Connection

from hottopic.importing.options import ReadOptions
from hottopic.store.collections import Collection
from hottopic.store.posts.imports import Import, list_imports
from hottopic.store.posts.tables import imports

BLOCK_BYTES = 1 << 20


def was_imported(connection: Connection, collection: Collection, path: Path, reading: ReadOptions) -> bool:
    """Tell whether `store_file` would skip the file."""
    same = list_imports(connection, collection, imports.c.digest == digest_file(path))
    return is_read_alike(same, reading, is_chosen=reading != ReadOptions())


def is_read_alike(same: list[Import], reading: ReadOptions, is_chosen: bool) -> bool:
    """Tell whether an import of the same bytes stands. Only a chosen reading can correct it."""
    return bool(same) and (same[0].reading == reading or not is_chosen)


def digest_file(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def digest_beginnings(path: Path, sizes: set[int]) -> dict[int, str]:
    """Return the hash of the file's first bytes for each size below its own, and last that of the whole."""
    digests, running, size = {}, sha256(), path.stat().st_size
    with path.open("rb") as file:
        for end in sorted({each for each in sizes if each < size} | {size}):
            while block := file.read(min(end - file.tell(), BLOCK_BYTES)):
                running.update(block)
            digests[end] = running.hexdigest()
    return digests
