"""Hand out a text file in blocks of UTF-8, or refuse it if its encoding is in doubt."""

import codecs
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

import chardet
import numpy as np
import pyarrow as pa

from hottopic.errors import HottopicError
from hottopic.importing.containers import streams
from hottopic.importing.limits import MAX_RECORD_BYTES
from hottopic.matrices.threads import read_ahead

# Unicode, and what Excel saves in. A short list keeps a file with few accents from being misjudged.
ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "cp1252",
    "cp1254",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1255",
    "cp1256",
    "cp874",
    "gb18030",
    "big5",
    "cp932",
    "cp949",
]
# A few accents fit many code pages about as well, so the confidence in these common ones is multiplied.
FAVOURED, FAVOUR = ("Windows-1252", "Windows-1254"), 2
# chardet gives real text 0.1 or more in its own encoding, but a few accents among digits only 0.01.
USUAL_MIN_CONFIDENCE, MIN_CONFIDENCE = 0.05, {"Windows-1252": 0.005}
# In these encodings, as in UTF-8, a byte from C0 up is often followed by one from 80 to BF.
RICH_IN_PAIRS = ("gb18030", "big5", "cp932", "cp949", "cp874")
PAIRED_SHARE = 0.25  # of lead bytes; in Windows-1252 they are letters, and pair only by chance, as in ß“
FEW_CUTS, FEW_CUTS_SHARE = 3, 0.1  # text with so few undecodable characters is damaged UTF-8
NOT_TEXT = "it is not text, a workbook or Parquet; if it is text, give its --encoding."
IN_DOUBT = (
    "it has damaged characters, or its encoding is unclear; give --encoding, such as utf-8, cp1252 or gbk."
)


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str
    head: str
    is_guessed: bool

    def read_blocks(self) -> Iterator[bytes]:
        """Yield the text as UTF-8, a small block first."""
        return read_ahead(self._read_blocks())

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

    def _read_blocks(self) -> Generator[bytes, None, None]:
        decoder = codecs.getincrementaldecoder(self.encoding)(errors="replace")
        with streams.open_bytes(self.path) as file:
            size = streams.HEAD_BYTES
            while block := file.read(size):
                if self.is_guessed:
                    _refuse_garbling(block, self.encoding)
                if self.encoding != "utf-8":
                    block = decoder.decode(block).encode(errors="replace")
                yield block.removeprefix(codecs.BOM_UTF8) if size == streams.HEAD_BYTES else block
                size = streams.BLOCK_BYTES


def open_text(path: Path, head: bytes, encoding: str | None) -> TextFile:
    name = codecs.lookup(encoding or _guess_encoding(head)).name
    name = "utf-8" if name in ("ascii", "utf-8-sig") else name
    text = head.decode(name, errors="replace").removeprefix("\ufeff")
    if text.count("\ufffd") > max(10, len(text) / 20) or text.count("\0", 0, 1000) > len(text[:1000]) / 3:
        if encoding:
            raise HottopicError(f"it is not in {encoding}; give another --encoding, or none.")
        raise HottopicError(NOT_TEXT if "\0" in text else IN_DOUBT)
    return TextFile(path, name, text, is_guessed=not encoding)


def _guess_encoding(head: bytes) -> str:
    """Return chardet's best guess or, if that is weak, UTF-8. `_refuse_garbling` checks either."""
    guesses = chardet.detect_all(
        head, ignore_threshold=True, max_bytes=len(head), include_encodings=ENCODINGS, no_match_encoding=None
    )
    best = max(
        guesses, key=lambda guess: guess["confidence"] * (FAVOUR if guess["encoding"] in FAVOURED else 1)
    )
    name = best["encoding"] or "utf-8"
    return name if best["confidence"] >= MIN_CONFIDENCE.get(name, USUAL_MIN_CONFIDENCE) else "utf-8"


def _refuse_garbling(block: bytes, encoding: str) -> None:
    """Refuse UTF-8 that is about to be read as something else, and the reverse.

    chardet rules out UTF-8 at the first character that is cut short, and exports that limit a cell's bytes
    cut many. Cut or whole, a character of UTF-8 begins with a lead byte and a continuation byte.
    """
    if block.isascii() or encoding.startswith("utf-16"):
        return
    whole = block.strip(bytes(range(128, 256)))  # without the characters that the block's ends cut
    try:
        pa.array([whole], pa.large_binary()).cast(pa.large_string())  # much faster than decoding
        is_garbled = encoding != "utf-8" and not whole.isascii()
    except pa.ArrowInvalid:
        # Chinese, Japanese, Korean and Thai text has many such pairs too, so there whole characters count.
        if encoding in ("utf-8", *RICH_IN_PAIRS):
            decodable = len(whole.decode(errors="ignore"))
            good = decodable - len(whole.decode("ascii", "ignore"))
            bad = len(whole.decode(errors="replace")) - decodable
            is_garbled = (
                bad > good if encoding == "utf-8" else bad <= max(min(good, FEW_CUTS), good * FEW_CUTS_SHARE)
            )
        else:
            codes = np.frombuffer(whole, np.uint8)
            leads = np.flatnonzero(codes[:-1] >= 0xC0)
            is_paired = (codes[leads] <= 0xF0) & (codes[leads + 1] >> 6 == 0b10)  # no script is past F0
            is_garbled = is_paired.sum() > PAIRED_SHARE * len(leads)
    if is_garbled:
        raise HottopicError(IN_DOUBT)
