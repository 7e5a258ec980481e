"""A file about to be read, and what a reader of one type of file offers."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Protocol

from hottopic.importing.columns.rows import Chunk
from hottopic.importing.containers.streams import read_head
from hottopic.importing.containers.text import TextFile, open_text
from hottopic.importing.options import ReadOptions


class Input:
    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.chosen, self._encoding = path, options.chosen, options.encoding
        self.head = read_head(path)  # its first bytes, uncompressed

    @cached_property
    def text(self) -> TextFile:
        return open_text(self.path, self.head, self._encoding)


class FileType(Protocol):
    """A module with these two functions. files.py lists them."""

    def recognise(self, source: Input) -> str | None:
        """Return the type's name, for people to read, if the input is of this type."""

    def read(self, source: Input) -> Iterator[Chunk]:
        """Yield the input's rows, in order."""
