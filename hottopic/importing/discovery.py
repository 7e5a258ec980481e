"""Turn what a user names (files, folders, archives, standard input) into a list of plain files."""

import lzma
import os
import re
import shutil
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from hottopic.errors import HottopicError
from hottopic.importing.containers.streams import open_bytes, open_seekable, read_head
from hottopic.importing.limits import TOO_PACKED, limit_unpacked_bytes
from hottopic.importing.scratch import SCRATCH_PREFIX, Scratch

COMPRESSED = r"(\.(gz|bz2|xz|zst))?$"
EXPORT = re.compile(
    rf"\.(csv|tsv|tab|json|jsonl|ndjson|xls[xmb]?|ods|parquet|pq|zip|tar|tgz){COMPRESSED}", re.I
)
MAYBE_EXPORT = re.compile(rf"(\.(txt|js|log|dat|\d+)|^[^.]+){COMPRESSED}", re.I)
ASIDE = re.compile(r"^(\.|~\$|__MACOSX$|__pycache__$|node_modules$|(readme|licen[cs]e)(\.|$))", re.I)
X_ARCHIVE_POSTS = re.compile(r"tweets?(-part\d+)?\.js")
WORKBOOK_MEMBERS = {"[Content_Types].xml", "content.xml"}
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


class Member(NamedTuple):
    """A likely export in an archive. Its name has no "..", since `_choose` takes that for a hidden folder."""

    name: PurePosixPath
    size: int
    modified: float  # Unix time
    content: IO[bytes]


@contextmanager
def find_files(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Give the files to read, each once. Those that had to be unpacked or spooled last until the exit."""
    with Scratch() as scratch:
        files = []
        for path in dict.fromkeys(paths):
            with blame(path):
                found = _expand(path, scratch)
                if not found:
                    raise HottopicError("there is no file of posts in it.")
            files += found
        yield list(dict.fromkeys(files))


@contextmanager
def blame(path: Path) -> Iterator[None]:
    """Put the file's name before whatever goes wrong with it."""
    try:
        yield
    except HottopicError as error:
        raise HottopicError(f"{name_file(path)}: {error}") from None
    except FileNotFoundError:
        raise HottopicError(f"{name_file(path)}: no such file or folder.") from None
    except DAMAGE as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut off ({error})"
        raise HottopicError(f"{name_file(path)}: {cause}.") from None


def name_file(path: Path) -> str:
    """Return the name by which the user knows a file, even if it was unpacked."""
    return re.sub(rf".*/{SCRATCH_PREFIX}[^/]+/[^/]+/", "", path.as_posix())


def _expand(path: Path, scratch: Scratch) -> list[Path]:
    if path.is_dir():
        files = filter(may_hold_posts, list_exports(path))
        return [found for file in files for found in _unpack(file, scratch)]
    if str(path) == "-":
        path = _copy(sys.stdin.buffer, scratch.make_folder() / "standard input")
    elif not path.is_file():  # a pipe can be read only once
        with path.open("rb") as pipe:
            path = _copy(pipe, scratch.make_folder() / path.name)
    return _unpack(path, scratch)


def list_exports(folder: Path) -> list[Path]:
    """List the files whose names are those of exports, without opening any."""
    names = [PurePosixPath(file.relative_to(folder).as_posix()) for file in _walk(folder)]
    return [folder / name for name in _choose(names)]


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise HottopicError(f"{error.filename}: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not ASIDE.match(name)]
        yield from (Path(parent, name) for name in files if Path(parent, name).is_file())


def _choose(names: list[PurePosixPath]) -> list[PurePosixPath]:
    """Pick the likely exports. An account's archive also holds private messages, so only its posts."""
    posts = {name for name in names if X_ARCHIVE_POSTS.fullmatch(name.name)}
    archives = {name.parent.parent for name in posts if name.parent.name == "data"}
    for name in names:
        if name.name == "outbox.json" and name.with_name("actor.json") in names:  # Mastodon's
            posts.add(name)
            archives.add(name.parent)
    return sorted(
        name
        for name in names
        if not any(ASIDE.match(part) for part in name.parts)
        and (EXPORT.search(name.name) or MAYBE_EXPORT.search(name.name))
        and (name in posts or (name.suffix != ".js" and archives.isdisjoint(name.parents)))
    )


def may_hold_posts(file: Path) -> bool:
    """Pass over empty files, and notes: text that begins with neither JSON nor a row of cells."""
    if EXPORT.search(file.name):
        return file.stat().st_size > 0
    with blame(file):
        return bool(
            re.match(rb"""[^\n]{0,50}[\[{]\s*["{]|[^\n]*(\t|[^\s,],[^\s,])""", read_head(file)[:10_000])
        )


def _unpack(path: Path, scratch: Scratch) -> list[Path]:
    """Return the file itself or, if it is an archive, the exports in it."""
    head = read_head(path)
    is_zip = head.startswith(b"PK\3\4")
    if _is_workbook(path) if is_zip else head[257:262] != b"ustar":
        return [path]
    folder, room = scratch.make_folder() / path.name, limit_unpacked_bytes(path.stat().st_size)
    files = set()
    for member in _read_zip(path) if is_zip else _read_tar(path):
        if (room := room - member.size) < 0:
            raise HottopicError(TOO_PACKED)
        file = _copy(member.content, folder / member.name.relative_to(member.name.anchor))
        os.utime(file, (member.modified, member.modified))
        files.add(file)
    return sorted(filter(may_hold_posts, files))


def _is_workbook(zip_file: Path) -> bool:
    with open_seekable(zip_file) as file, zipfile.ZipFile(file) as archive:
        return not WORKBOOK_MEMBERS.isdisjoint(archive.namelist())


def _read_zip(path: Path) -> Iterator[Member]:
    with open_seekable(path) as file, zipfile.ZipFile(file) as archive:
        entries = {PurePosixPath(entry.filename): entry for entry in archive.infolist() if not entry.is_dir()}
        for name in _choose(list(entries)):
            entry = entries[name]
            try:
                content = archive.open(entry)
            except RuntimeError as error:  # a password, or a rare compression
                raise HottopicError(f"unpack it first ({str(error).rpartition('> ')[2]}).") from None
            year, month, day, hour, minute, _ = entry.date_time
            modified = datetime(year, month or 1, day or 1, hour, minute)
            yield Member(name, entry.file_size, modified.timestamp(), content)


def _read_tar(path: Path) -> Iterator[Member]:
    """Yield in the archive's own order, since going back in a compressed one means decompressing it again."""
    with _open_tar(path) as tar:
        chosen = set(_choose([PurePosixPath(entry.name) for entry in tar if entry.isfile()]))
    with _open_tar(path) as tar:
        for entry in tar:
            name = PurePosixPath(entry.name)
            if entry.isfile() and name in chosen and (content := tar.extractfile(entry)):
                yield Member(name, entry.size, entry.mtime, content)


@contextmanager
def _open_tar(path: Path) -> Iterator[tarfile.TarFile]:
    with open_bytes(path) as file, tarfile.open(fileobj=file, mode="r:" if file.seekable() else "r|") as tar:
        yield tar


def _copy(source: IO[bytes], target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        shutil.copyfileobj(source, file)
    return target
