"""Getting a collection and its files into the database."""

from pathlib import Path

from prefect.states import Completed, State

from hottopic.config.choices import Choices
from hottopic.config.settings import load_settings
from hottopic.importing.options import ReadOptions
from hottopic.pipeline.collections import open_collection
from hottopic.store.collections import find_collection
from hottopic.store.crawls.progress import forget_other_crawls
from hottopic.store.database import transaction
from hottopic.tasks.policy import cached, finish, retried_task
from hottopic.tasks.storing import store_whole_file


@retried_task
def prepare_collection(collection: str, choices: Choices, may_create: bool = True) -> None:
    """Apply the choices. Unless `may_create`, a name that no settings and no earlier run know is refused."""
    configured = load_settings().collections.get(collection)
    if not (may_create or configured or collection == "default"):
        with transaction() as connection:
            find_collection(connection, collection)
    opened = open_collection(collection, choices)
    if configured and not configured.sources:
        with transaction() as connection:
            forget_other_crawls(connection, opened, [])


@retried_task
def import_file(collection: str, path: Path, reading: ReadOptions) -> State[None]:
    came_in = finish(store_whole_file, collection, path, reading)
    return Completed(message=came_in) if came_in else cached("The file was imported before.")
