"""Getting a collection and its files into the database."""

import hashlib
import logging
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from prefect.states import State

from hottopic import __version__
from hottopic.fingerprint import fingerprint
from hottopic.importing.files import read_batches
from hottopic.importing.options import ReadOptions
from hottopic.posts import Batch
from hottopic.settings import Choices
from hottopic.store.collections import find_collection, open_collection
from hottopic.store.database import transaction
from hottopic.store.imports import import_batches
from hottopic.tasks.policy import cached, retried_task

logger = logging.getLogger(__name__)


@retried_task
def prepare_collection(collection: str, choices: Choices) -> None:
    with transaction() as connection:
        open_collection(connection, collection, choices)


def read_with_progress(path: Path, reading: ReadOptions) -> Iterator[Batch]:
    posts = 0
    for batch in read_batches(path, reading):
        if posts:
            logger.info("%s: %s posts so far", path.name, f"{posts:,}")
        posts += len(batch.posts)
        yield batch


@retried_task
def import_file(collection: str, path: Path, reading: ReadOptions) -> State[None] | None:
    """Store a whole file or none of it."""
    with path.open("rb") as file:
        done_as = fingerprint(hashlib.file_digest(file, "sha256").hexdigest(), asdict(reading), __version__)
    with transaction() as connection:
        owner = find_collection(connection, collection)
        total = import_batches(connection, owner, str(path), done_as, read_with_progress(path, reading))
    if total is None:
        logger.info("%s: imported before", path.name)
        return cached()
    logger.info("%s: %s posts, %s of them new", path.name, f"{total.posts:,}", f"{total.new_posts:,}")
    if total.skipped_rows:
        logger.warning(
            "%s: skipped %s bad rows. See why: hottopic sql 'select * from skipped_rows'",
            path.name,
            f"{total.skipped_rows:,}",
        )
    return None
