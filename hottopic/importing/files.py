"""Read files of posts, recognised by their content."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.columns.rows import Chunk, Rows
from hottopic.importing.containers import delimited, json_documents, json_lines, parquet, workbooks
from hottopic.importing.containers.inputs import FileType, Input
from hottopic.importing.convert import Converter, join_batches
from hottopic.importing.discovery import blame, find_files
from hottopic.importing.faults import NO_TEXT
from hottopic.importing.fields.times.clues import Clues
from hottopic.importing.options import KEPT, ReadOptions
from hottopic.importing.refusals import refuse_misreading
from hottopic.matrices.threads import read_ahead
from hottopic.posts import Batch, drop_duplicates, join_identities

# The first that recognises a file reads it.
FILE_TYPES: list[FileType] = [parquet, workbooks, json_lines, json_documents, delimited]
BATCH_ROWS = 50_000


def read_batches(path: Path, options: ReadOptions) -> Iterator[Batch]:
    """Stream one file's posts, in order, with its duplicates."""
    return PostFile(path, options).read_batches()


def read_posts(paths: Sequence[Path], options: ReadOptions) -> Batch:
    """Read everything into memory, without duplicates and deleted posts.

    Parameters
    ----------
    paths
        Files, folders and archives. "-" is standard input.
    options
        What the files do not say themselves. They apply to every file.
    """
    with find_files(paths) as files:
        return merge_batches([batch for file in files for batch in read_batches(file, options)])


def merge_batches(batches: Sequence[Batch]) -> Batch:
    batch = join_batches(batches)
    posts = drop_duplicates(batch.posts)
    if len(batch.deleted):
        keys, deleted = join_identities(posts), join_identities(batch.deleted)
        posts = posts.filter(pc.invert(pc.is_in(keys, deleted)))
    return replace(batch, posts=posts)


class PostFile:
    """One file being read. Afterwards, `converter.findings` tells how it was understood."""

    def __init__(self, path: Path, options: ReadOptions, keeps_local_ids: bool = False) -> None:
        self.path, self.options = path, options
        with blame(path):
            self._input = Input(path, options)
            modified = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        first_line = self._input.head[:500].partition(b"\n")[0].decode(errors="replace")
        self.converter = Converter(
            options, modified, Clues(path.name, first_line, self._read_rows), keeps_local_ids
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
            self._check_kept()

    def _check_kept(self) -> None:
        """Only at the end, since in JSON a key may first appear in any record."""
        findings = self.converter.findings
        for name, column in self.options.kept.items():
            if findings.formats and KEPT + name not in findings.columns:
                raise HottopicError(f"there is no column {column!r} to keep. `hottopic inspect` lists them.")

    def _check(self, batch: Batch, has_posts: bool) -> Batch:
        if not has_posts and (len(batch.posts) or not len(batch.deleted)):
            refuse_misreading(batch, self.converter.findings, self.options.columns)
            for field, name in self.options.columns.items():
                if field not in self.converter.findings.columns:
                    raise HottopicError(f"there is no column {name!r}; give --column {field}=NAME_OR_NUMBER.")
        return batch

    def _read_chunks(self) -> Generator[Chunk, None, None]:
        if not self._input.head.strip(b"\xef\xbb\xbf \t\r\n"):
            raise HottopicError("the file is empty.")
        for file_type in FILE_TYPES:
            if name := file_type.recognise(self._input):
                self.converter.findings.container = name
                yield from file_type.read(self._input)
                return

    def _read_rows(self) -> Iterator[Rows]:
        return (rows for chunk in self._read_chunks() for rows in chunk.groups)


def _drop_blank_rows(batch: Batch) -> Batch:
    is_blank = pc.match_substring_regex(batch.skipped["content"], r'^[\s,;|"]*$')
    has_no_text = pc.equal(batch.skipped["reason"], NO_TEXT)
    return replace(batch, skipped=batch.skipped.filter(pc.invert(pc.and_(is_blank, has_no_text))))
