"""A file about to be read, and what a reader of one type of file offers."""

import io
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import IO, Protocol

from hottopic.importing.columns.rows import Chunk
from hottopic.importing.containers.streams import open_bytes, read_head
from hottopic.importing.containers.text import TextFile, open_text
from hottopic.importing.options import ReadOptions


class Input:
    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.chosen, self._encoding = path, options.chosen, options.encoding
        self.head = read_head(path)  # its first bytes, uncompressed

    @cached_property
    def text(self) -> TextFile:
        return open_text(self.path, self.head, self._encoding)

    def open_seekable(self) -> IO[bytes]:
        file = open_bytes(self.path)
        if isinstance(file, io.BufferedReader):
            return file
        with file:
            return io.BytesIO(file.read())


class FileType(Protocol):
    """A module with these two functions. files.py lists them."""

    def recognise(self, source: Input) -> str | None:
        """Return the type's name, for people to read, if the input is of this type."""

    def read(self, source: Input) -> Iterator[Chunk]:
        """Yield the input's rows, in order."""
