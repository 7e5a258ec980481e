"""Reading files into memory, for the commands that use no database."""

import logging
from pathlib import Path

import pyarrow as pa

from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions
from hottopic.report.wording import count

logger = logging.getLogger(__name__)


def read_files(files: list[Path], reading: ReadOptions) -> pa.Table:
    """Return the files' posts, and warn of any rows that were no posts."""
    batch = read_posts(files, reading)
    if len(batch.skipped):
        [first] = batch.skipped.slice(0, 1).to_pylist()
        rows = count(len(batch.skipped), "bad row")
        logger.warning("Skipped %s; the first is line %s: %s", rows, first["line"], first["reason"])
    return batch.posts
