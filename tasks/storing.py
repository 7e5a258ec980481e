"""The work of the task `import_file`, apart from it, since it can begin before Prefect is imported."""

import time
from pathlib import Path

from hottopic.errors import HottopicError
from hottopic.importing.options import ReadOptions
from hottopic.intake.files import store_file
from hottopic.report.wording import count
from hottopic.sources.refused_files import drop_cells
from hottopic.store.collections import find_collection
from hottopic.store.database import transaction


def store_whole_file(collection: str, path: Path, reading: ReadOptions) -> str | None:
    """Store a whole file or none of it, and say what came in. Returns None if it was imported before."""
    start = time.perf_counter()
    try:
        with transaction() as connection:
            imported = store_file(connection, find_collection(connection, collection), path, reading)
    except HottopicError as error:
        raise HottopicError(drop_cells(str(error))) from None
    if not imported:
        return None
    seconds = time.perf_counter() - start
    return f"{count(imported.posts, 'post')} ({imported.new_posts:,} new), in {seconds:.2f} s"
