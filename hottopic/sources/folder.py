"""A folder in which the user's own crawler leaves files."""

import logging
from dataclasses import asdict
from pathlib import Path

from pydantic import Field

from hottopic import __version__
from hottopic.errors import HottopicError
from hottopic.fingerprint import fingerprint
from hottopic.importing.files import find_files
from hottopic.importing.options import ReadOptions, parse_read_options
from hottopic.settings import find_settings_file
from hottopic.sources.files import store_file
from hottopic.sources.source import Source
from hottopic.sources.visit import Visit
from hottopic.store.cursors import load_positions, save_position

logger = logging.getLogger(__name__)

UNFINISHED_SUFFIXES = {".part", ".partial", ".tmp", ".crdownload"}


class Folder(Source):
    """Each file has a cursor: its size and times when it was last read, and why it was refused if it was."""

    path: Path
    columns: dict[str, str | int] = Field(default={})
    encoding: str | None = None
    source_timezone: str | None = None

    def crawl(self, visit: Visit) -> None:
        columns = [f"{field}={column}" for field, column in self.columns.items()]
        reading = parse_read_options(columns, self.encoding, self.source_timezone, None, None)
        scopes = {file: fingerprint(self.type, file, asdict(reading)) for file in self.list_files()}
        with visit.connection.begin():
            known = load_positions(visit.connection, visit.collection, list(scopes.values()))
        errors = []
        for file, scope in scopes.items():
            position = known.get(scope, {})
            if (stamp := read_stamp(file)) is None:
                continue
            is_new = position.get("stamp") != stamp or position.get("refused_by", __version__) != __version__
            if error := read_file(visit, file, reading, scope, stamp) if is_new else position.get("error"):
                errors.append(error)
        if errors:
            others = f" {len(errors) - 1} more files were refused." if len(errors) > 1 else ""
            raise HottopicError(f"{errors[0]}{others} The other files were read.")

    def list_files(self) -> list[Path]:
        folder = find_settings_file().parent / self.path.expanduser()
        if not folder.is_dir():
            raise HottopicError(f"{folder}: no such folder.")
        with find_files([folder]) as files:
            return [file for file in files if file.suffix.lower() not in UNFINISHED_SUFFIXES]


def read_stamp(file: Path) -> list[int] | None:
    """Return what changes when the file does, or None if it is gone or has nothing in it yet."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns] if status.st_size else None


def read_file(visit: Visit, file: Path, reading: ReadOptions, scope: str, stamp: list[int]) -> str | None:
    """Store the file together with its cursor, or return why it cannot be read."""
    connection, collection = visit.connection, visit.collection
    try:
        with connection.begin():
            if imported := store_file(connection, collection, file, reading):
                visit.new_posts += imported.new_posts
            save_position(connection, collection, scope, {"stamp": stamp})
    except (HottopicError, OSError) as error:
        if read_stamp(file) != stamp:
            logger.info("%s: still being written; left for the next crawl", file.name)
            return None
        if isinstance(error, OSError):  # no fault of its content, so it is tried again
            return f"{file}: {error.strerror or error}."
        with connection.begin():
            refusal = {"stamp": stamp, "error": str(error), "refused_by": __version__}
            save_position(connection, collection, scope, refusal)
        return str(error)
    return None
