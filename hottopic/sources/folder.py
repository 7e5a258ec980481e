"""A folder in which the user's own crawler leaves files."""

import logging
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import Field

from hottopic.config.settings import find_settings_file
from hottopic.errors import HottopicError
from hottopic.fingerprint import fingerprint
from hottopic.importing.discovery import find_files, list_exports, may_hold_posts
from hottopic.importing.options import ReadOptions, parse_read_options
from hottopic.intake.files import store_file
from hottopic.intake.unrecorded import drop_half_written
from hottopic.sources.refused_files import FILES_NAMED, explain_refusals
from hottopic.sources.source import Source
from hottopic.sources.visit import Visit
from hottopic.store.crawls.cursors import load_positions, save_position

ENDING_BYTES = 1 << 16
OPTIONS_IN_SCOPE = ("columns", "encoding", "source_timezone", "day", "collected_at", "is_day_first")

logger = logging.getLogger(__name__)


class Folder(Source):
    """Each file has a cursor: its size and times when it was last read, and why it was refused if it was."""

    has_timeline = False

    path: Path
    columns: dict[str, str | int] = Field(default={})
    keep: list[str] = Field(default=[])
    encoding: str | None = None
    source_timezone: str | None = None

    def crawl(self, visit: Visit) -> None:
        folder = find_settings_file().parent / self.path.expanduser()
        if not folder.is_dir():
            raise HottopicError(f"{folder}: no such folder.")
        columns = [f"{field}={column}" for field, column in self.columns.items()]
        reading = parse_read_options(columns, self.encoding, self.source_timezone, None, None, self.keep)
        reader = FileReader(visit, reading, self.count_changes(visit, folder, reading))
        # Only the first release's options, so that its cursors are found. `count_changes` notices the others.
        options = {name: value for name, value in asdict(reading).items() if name in OPTIONS_IN_SCOPE}
        scopes = {file: fingerprint(self.type, file, options) for file in list_exports(folder)}
        known = visit.store.call(load_positions, list(scopes.values()))
        outcomes = {file: reader.read(file, scope, known.get(scope, {})) for file, scope in scopes.items()}
        errors = {str(file.relative_to(folder)): error for file, error in outcomes.items() if error}
        for name in list(errors)[FILES_NAMED:]:
            logger.warning("%s: refused", name)
        if errors:
            raise HottopicError(explain_refusals(errors, visit.collection.name))

    def count_changes(self, visit: Visit, folder: Path, reading: ReadOptions) -> int:
        """Return how often the reading has changed. Going back to an earlier one is a change too."""
        scope, current = fingerprint(visit.name, folder), fingerprint(asdict(reading))
        last = visit.store.call(load_positions, [scope]).get(scope, {"reading": None, "changes": -1})
        if last["reading"] != current:
            last = {"reading": current, "changes": last["changes"] + 1}
            visit.store.call(save_position, scope, last)
        return int(last["changes"])


@dataclass(frozen=True)
class FileReader:
    visit: Visit
    reading: ReadOptions
    changes: int  # of the folder's reading

    def read(self, file: Path, scope: str, last: dict[str, Any]) -> str | None:
        """Store a new or changed file together with its cursor. Returns why it cannot be read, if so."""
        store, stamp, today = self.visit.store, read_stamp(file), str(self.visit.collection.today())
        if stamp is None:
            return None
        # A refused file is tried once a day, in case the fault was the disk's or ours.
        tried = (last.get("stamp"), last.get("tried_at_change", 0), last.get("refused_on", today))
        if tried == (stamp, self.changes, today):
            return last.get("error")
        position = {"stamp": stamp, "tried_at_change": self.changes}
        try:
            with store.atomically():
                self.store_members(file, is_chosen=last.get("read_at_change", 0) != self.changes)
                if identity := find_old_last_post(file, last):
                    store.call(drop_half_written, identity)
                store.call(save_position, scope, position | {"read_at_change": self.changes})
        except (HottopicError, OSError) as error:
            if read_stamp(file) != stamp:
                logger.info("%s: still being written; left for the next crawl", file.name)
                return None
            store.call(save_position, scope, last | position | {"error": str(error), "refused_on": today})
            return str(error)
        return None

    def store_members(self, file: Path, is_chosen: bool) -> None:
        if not may_hold_posts(file):
            return
        with find_files([file]) as members:
            for member in members:
                if imported := self.visit.store.call(store_file, member, self.reading, is_chosen):
                    self.visit.new_posts += imported.new_posts


def read_stamp(file: Path) -> list[int] | None:
    """Return what changes when the file does, or None if it is gone."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def find_old_last_post(file: Path, position: dict[str, Any]) -> dict[str, str] | None:
    """Return the post that ended the file when the first release read it, if the file has only grown since.

    That release kept it in the cursor, with a hash of the file's ending, because it may be half-written.
    """
    if not position.get("last_post"):
        return None
    size, ending = position["ending"]
    with file.open("rb") as opened:
        start = opened.seek(max(size - ENDING_BYTES, 0))
        has_grown = sha256(opened.read(size - start)).hexdigest() == ending and bool(opened.read(1))
    return position["last_post"] if has_grown else None
