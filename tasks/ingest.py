"""Getting a collection and its files into the database."""

import time
from pathlib import Path

from prefect.states import Completed, State

from hottopic.config.choices import Choices
from hottopic.config.settings import load_settings
from hottopic.errors import HottopicError
from hottopic.importing.options import ReadOptions
from hottopic.intake.files import store_file
from hottopic.pipeline.collections import open_collection
from hottopic.report.wording import count
from hottopic.sources.refused_files import drop_cells
from hottopic.store.collections import find_collection
from hottopic.store.crawls.progress import forget_other_crawls
from hottopic.store.database import transaction
from hottopic.tasks.policy import cached, retried_task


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
    """Store a whole file or none of it."""
    start = time.perf_counter()
    try:
        with transaction() as connection:
            imported = store_file(connection, find_collection(connection, collection), path, reading)
    except HottopicError as error:
        raise HottopicError(drop_cells(str(error))) from None
    if not imported:
        return cached("The file was imported before.")
    posts, seconds = count(imported.posts, "post"), time.perf_counter() - start
    return Completed(message=f"{posts} ({imported.new_posts:,} new), in {seconds:.2f} s")
