"""Getting a collection and its files into the database."""

from pathlib import Path

from prefect.states import State

from hottopic.config.settings import Choices, load_settings
from hottopic.importing.options import ReadOptions
from hottopic.sources.files import store_file
from hottopic.store.collections import find_collection, open_collection
from hottopic.store.crawls.cursors import forget_other_crawls
from hottopic.store.database import transaction
from hottopic.tasks.policy import cached, retried_task


@retried_task
def prepare_collection(collection: str, choices: Choices) -> None:
    with transaction() as connection:
        opened = open_collection(connection, collection, choices)
        configured = load_settings().collections.get(collection)
        if configured and not configured.sources:
            forget_other_crawls(connection, opened, [])


@retried_task
def import_file(collection: str, path: Path, reading: ReadOptions) -> State[None] | None:
    """Store a whole file or none of it."""
    with transaction() as connection:
        imported = store_file(connection, find_collection(connection, collection), path, reading)
    return None if imported else cached()
