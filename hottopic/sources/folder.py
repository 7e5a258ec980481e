"""A folder in which the user's own crawler leaves files."""

import logging
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any

import pyarrow.compute as pc
from pydantic import Field

from hottopic.config.settings import find_settings_file
from hottopic.errors import HottopicError
from hottopic.fingerprint import fingerprint
from hottopic.importing.discovery import find_files, list_exports, may_hold_posts
from hottopic.importing.options import ReadOptions, parse_read_options
from hottopic.posts import IDENTITY, Batch
from hottopic.sources.files import store_file
from hottopic.sources.source import Source
from hottopic.sources.visit import Visit
from hottopic.store.crawls.cursors import load_positions, save_position
from hottopic.store.posts.amendments import retract_post

ENDING_BYTES = 1 << 16

logger = logging.getLogger(__name__)


class Folder(Source):
    """Each file has a cursor: its size and times when it was last read, and why it was refused if it was."""

    path: Path
    columns: dict[str, str | int] = Field(default={})
    encoding: str | None = None
    source_timezone: str | None = None

    def crawl(self, visit: Visit) -> None:
        folder = find_settings_file().parent / self.path.expanduser()
        if not folder.is_dir():
            raise HottopicError(f"{folder}: no such folder.")
        columns = [f"{field}={column}" for field, column in self.columns.items()]
        reading = parse_read_options(columns, self.encoding, self.source_timezone, None, None)
        scopes = {file: fingerprint(self.type, file, asdict(reading)) for file in list_exports(folder)}
        with visit.connection.begin():
            known = load_positions(visit.connection, visit.collection, list(scopes.values()))
        outcomes = [
            read_file(visit, file, reading, scope, known.get(scope, {})) for file, scope in scopes.items()
        ]
        if errors := list(filter(None, outcomes)):
            others = f" {len(errors) - 1} more files were refused." if len(errors) > 1 else ""
            raise HottopicError(f"{errors[0]}{others} The other files were read.")


class LastPost:
    """A file's last post. One that was half-written is gone once the file has grown."""

    def __init__(self, before: dict[str, str] | None) -> None:
        self.cut = before
        self.now: dict[str, str] | None = None

    def watch(self, batch: Batch) -> None:
        if len(posts := batch.posts.select(IDENTITY)):
            [self.now] = posts.slice(len(posts) - 1).to_pylist()
            if self.cut and self.cut in posts.filter(pc.field("id") == self.cut["id"]).to_pylist():
                self.cut = None


def digest_ending(file: Path, size: int) -> str:
    """Hash what lies just before `size`. Appending leaves that as it is; rewriting does not."""
    with file.open("rb") as opened:
        start = opened.seek(max(size - ENDING_BYTES, 0))
        return sha256(opened.read(size - start)).hexdigest()


def read_stamp(file: Path) -> list[int] | None:
    """Return what changes when the file does, or None if it is gone."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def read_file(visit: Visit, file: Path, reading: ReadOptions, scope: str, last: dict[str, Any]) -> str | None:
    """Store a new or changed file together with its cursor. Returns why it cannot be read, if so."""
    stamp, today = read_stamp(file), str(visit.collection.today())
    if stamp is None:
        return None
    # A refused file is tried once a day, in case the fault was the disk's or ours.
    if stamp == last.get("stamp") and last.get("refused_on", today) == today:
        return last.get("error")
    try:
        size, ending = last.get("ending", (0, None))
        has_grown = stamp[0] > size and digest_ending(file, size) == ending
        position = {"stamp": stamp, "ending": (stamp[0], digest_ending(file, stamp[0]))}
        last_post = LastPost(last["last_post"] if has_grown else None)
        with visit.connection.begin():
            store_export(visit, file, reading, last_post)
            save_position(visit.connection, visit.collection, scope, position | {"last_post": last_post.now})
    except (HottopicError, OSError) as error:
        if read_stamp(file) != stamp:
            logger.info("%s: still being written; left for the next crawl", file.name)
            return None
        with visit.connection.begin():
            refusal = {"stamp": stamp, "error": str(error), "refused_on": today}
            save_position(visit.connection, visit.collection, scope, last | refusal)
        return str(error)
    return None


def store_export(visit: Visit, file: Path, reading: ReadOptions, last_post: LastPost) -> None:
    if not may_hold_posts(file):
        return
    with find_files([file]) as members:
        for member in members:
            if imported := store_file(visit.connection, visit.collection, member, reading, last_post.watch):
                visit.new_posts += imported.new_posts
    if members == [file] and last_post.now and last_post.cut:
        retract_post(visit.connection, visit.collection, last_post.cut)
