"""Read files of posts, recognised by their content."""

import io
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.columns.rows import Chunk
from hottopic.importing.containers.delimited import find_dialect, read_delimited
from hottopic.importing.containers.json_files import (
    is_json,
    is_json_lines,
    read_json_document,
    read_json_lines,
)
from hottopic.importing.containers.streams import open_bytes, open_text, read_ahead, read_head
from hottopic.importing.convert import NO_TEXT, Converter, join_batches, require_posts
from hottopic.importing.discovery import blame, find_files
from hottopic.importing.fields.date_clues import Clues
from hottopic.importing.fields.instants import list_dates
from hottopic.importing.fields.post_times import join_written_times
from hottopic.importing.fields.written_dates import WrittenDate
from hottopic.importing.options import ReadOptions
from hottopic.posts import IDENTITY, Batch, drop_duplicates

__all__ = ["PostFile", "find_files", "merge_batches", "read_batches", "read_posts"]

BATCH_ROWS = 50_000
WORKBOOK_MAGIC = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


def read_batches(path: Path, options: ReadOptions) -> Iterator[Batch]:
    """Stream one file's posts, in order, with its duplicates."""
    return PostFile(path, options).read_batches()


def read_posts(paths: Sequence[Path], options: ReadOptions) -> Batch:
    """Read everything into memory, without duplicates and deleted posts."""
    with find_files(paths) as files:
        return merge_batches([batch for file in files for batch in read_batches(file, options)])


def merge_batches(batches: Sequence[Batch]) -> Batch:
    batch = join_batches(batches)
    posts = drop_duplicates(batch.posts)
    if len(batch.deleted):
        keys, deleted = (
            pc.binary_join_element_wise(*table.select(IDENTITY).columns, " ")
            for table in (posts, batch.deleted)
        )
        posts = posts.filter(pc.invert(pc.is_in(keys, deleted)))
    return replace(batch, posts=posts)


class PostFile:
    """One file being read. Afterwards, `converter.findings` tells how it was understood."""

    def __init__(self, path: Path, options: ReadOptions, keeps_local_ids: bool = False) -> None:
        self.path, self.options = path, options
        with blame(path):
            self._head = read_head(path)
            modified = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        first_line = self._head[:500].partition(b"\n")[0].decode(errors="replace")
        self.converter = Converter(
            options, modified, Clues(path.name, first_line, self._list_dates), keeps_local_ids
        )

    def read_batches(self) -> Iterator[Batch]:
        waiting: list[Batch] = []
        has_posts = False
        with blame(self.path):
            for chunk in read_ahead(self._read_chunks()):
                waiting.append(_drop_blank_rows(self.converter.convert(chunk)))
                if sum(len(b.posts) + len(b.skipped) + len(b.deleted) for b in waiting) >= BATCH_ROWS:
                    yield self._check(join_batches(waiting), has_posts)
                    waiting, has_posts = [], True
            if waiting or not has_posts:
                yield self._check(join_batches(waiting or [Batch()]), has_posts)

    def _check(self, batch: Batch, has_posts: bool) -> Batch:
        if not has_posts and (len(batch.posts) or not len(batch.deleted)):
            require_posts(batch)
            for field, name in self.options.columns.items():
                if field not in self.converter.findings.columns:
                    raise HottopicError(f"there is no column {name!r}; give --column {field}=NAME_OR_NUMBER.")
        return batch

    def _read_chunks(self) -> Generator[Chunk, None, None]:
        chosen, findings = self.options.columns, self.converter.findings
        if not self._head.strip(b"\xef\xbb\xbf \t\r\n"):
            raise HottopicError("the file is empty.")
        if self._head.startswith(b"PAR1"):
            from hottopic.importing.containers.parquet import read_parquet

            findings.container = "Parquet"
            with self._open_seekable() as file:
                try:
                    yield from read_parquet(file, chosen)
                except pa.ArrowInvalid as error:
                    raise OSError(error) from None
        elif self._head.startswith(WORKBOOK_MAGIC):
            from hottopic.importing.containers.workbooks import read_workbook

            findings.container = "workbook"
            with self._open_seekable() as file:
                yield from read_workbook(file, chosen)
        elif not is_json(text := open_text(self.path, self._head, self.options.encoding)):
            dialect = find_dialect(text, chosen)
            findings.container = f"{'TSV' if dialect.delimiter == chr(9) else 'CSV'} in {text.encoding}"
            yield from read_delimited(text, dialect, chosen)
        elif is_json_lines(text):
            findings.container = f"JSON Lines in {text.encoding}"
            yield from read_json_lines(text, chosen)
        else:
            findings.container = f"JSON in {text.encoding}"
            yield from read_json_document(text, chosen)

    def _open_seekable(self) -> IO[bytes]:
        file = open_bytes(self.path)
        if isinstance(file, io.BufferedReader):
            return file
        with file:
            return io.BytesIO(file.read())

    def _list_dates(self) -> Iterator[WrittenDate]:
        for chunk in self._read_chunks():
            for rows in chunk.groups:
                yield from list_dates(join_written_times(rows))


def _drop_blank_rows(batch: Batch) -> Batch:
    is_blank = pc.match_substring_regex(batch.skipped["content"], r'^[\s,;|"]*$')
    has_no_text = pc.equal(batch.skipped["reason"], NO_TEXT)
    return replace(batch, skipped=batch.skipped.filter(pc.invert(pc.and_(is_blank, has_no_text))))
