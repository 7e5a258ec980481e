"""Open a file, compressed or not."""

import bz2
import gzip
import io
import lzma
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from hottopic.errors import HottopicError
from hottopic.importing.limits import TOO_PACKED, limit_unpacked_bytes

HEAD_BYTES = 1 << 20
BLOCK_BYTES = 8 << 20
OPENERS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda path: pa.input_stream(path, compression="zstd"),
}


def open_bytes(path: Path) -> IO[bytes]:
    with path.open("rb") as file:
        magic = file.read(8)
    opener = next((opener for start, opener in OPENERS.items() if magic.startswith(start)), None)
    return opener(path) if opener else path.open("rb")


def open_seekable(path: Path) -> IO[bytes]:
    """Open a file that is not read from start to end. If it is compressed, it is unpacked into memory."""
    file = open_bytes(path)
    if isinstance(file, io.BufferedReader):
        return file
    unpacked, room = io.BytesIO(), limit_unpacked_bytes(path.stat().st_size)
    with file:
        while unpacked.write(file.read(BLOCK_BYTES)):
            if unpacked.tell() > room:
                raise HottopicError(TOO_PACKED)
    unpacked.seek(0)
    return unpacked


def read_head(path: Path) -> bytes:
    with open_bytes(path) as file:
        return file.read(HEAD_BYTES)
