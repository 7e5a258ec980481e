"""Open a file, compressed or not, and hand out its text in blocks of UTF-8."""

import bz2
import codecs
import gzip
import lzma
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

import chardet
import pyarrow as pa

from hottopic.errors import HottopicError
from hottopic.importing.limits import MAX_RECORD_BYTES

Item = TypeVar("Item")

HEAD_BYTES = 1 << 20
BLOCK_BYTES = 8 << 20
OPENERS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda path: pa.input_stream(path, compression="zstd"),
}
# Unicode, and what Excel saves in. A short list keeps a file with few accents from being misjudged.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030", "big5", "cp932", "cp949", "cp1251"]
NOT_TEXT = "it is not text, a workbook or Parquet; if it is text, give its --encoding."


def open_bytes(path: Path) -> IO[bytes]:
    with path.open("rb") as file:
        magic = file.read(8)
    opener = next((opener for start, opener in OPENERS.items() if magic.startswith(start)), None)
    return opener(path) if opener else path.open("rb")


def read_head(path: Path) -> bytes:
    with open_bytes(path) as file:
        return file.read(HEAD_BYTES)


def read_ahead(items: Generator[Item, None, None]) -> Iterator[Item]:
    """Make each next item on another core while the caller works on this one."""
    with closing(items), ThreadPoolExecutor(1) as maker:
        coming = maker.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = maker.submit(next, items, None)
            yield item


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str
    head: str

    def read_blocks(self) -> Iterator[bytes]:
        """Yield the text as UTF-8, a small block first."""
        return read_ahead(self._read_blocks())

    def _read_blocks(self) -> Generator[bytes, None, None]:
        decoder = codecs.getincrementaldecoder(self.encoding)(errors="replace")
        with open_bytes(self.path) as file:
            size = HEAD_BYTES
            while block := file.read(size):
                if self.encoding != "utf-8":
                    block = decoder.decode(block).encode(errors="replace")
                yield block.removeprefix(codecs.BOM_UTF8) if size == HEAD_BYTES else block
                size = BLOCK_BYTES

    def read_line_blocks(self) -> Iterator[bytes]:
        """Yield blocks that end with a line, but for a last line that has no end."""
        rest = b""
        for block in self.read_blocks():
            end = (block.rfind(b"\n") + 1) or (block.rfind(b"\r", 0, -1) + 1)
            if end:
                yield b"".join((rest, memoryview(block)[:end]))
                rest = b""
            rest += block[end:]
            if len(rest) > MAX_RECORD_BYTES:
                raise HottopicError(f"a line is over {MAX_RECORD_BYTES >> 20} MB long.")
        if rest:
            yield rest


def open_text(path: Path, head: bytes, encoding: str | None) -> TextFile:
    name = codecs.lookup(encoding or _detect_encoding(head)).name.removesuffix("-sig")
    text = head.decode(name, errors="replace").removeprefix("\ufeff")
    if text.count("\ufffd") > max(10, len(text) / 20) or text.count("\0", 0, 1000) > len(text[:1000]) / 3:
        raise HottopicError(
            f"it is not in {encoding}; give another --encoding, or none." if encoding else NOT_TEXT
        )
    return TextFile(path, name, text)


def _detect_encoding(head: bytes) -> str:
    found = chardet.detect(head, max_bytes=HEAD_BYTES, include_encodings=ENCODINGS, no_match_encoding=None)[
        "encoding"
    ]
    return "utf-8" if found is None or found == "ascii" else found
