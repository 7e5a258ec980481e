"""Cutting many texts into the words that `words.py` defines, in one compiled pass over their bytes."""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.report.search.words import MAX_WORD_LENGTH, UNSPACED_RANGES, fold

UNKNOWN, SEPARATOR, IGNORED, LETTER, UNSPACED_LETTER = range(5)  # what a character is to a word
NEEDS_CONTEXT = 8  # added if it folds into several characters, or joins the one before it
JOINING_JAMO = range(0x1160, 0x1200)  # the vowels and final consonants of decomposed Korean
COLON, SLASH, SPACE = b":/ "


class Words(NamedTuple):
    uses: csr_array  # texts x words, with an entry for each use, in the order of writing
    spellings: pa.Array


def split_words(texts: pa.Array) -> Words:
    """Return each text's words, folded, without its links. Unspaced scripts give pairs of characters."""
    texts = texts.cast(pa.large_string())
    if (is_odd := _learn_characters(texts)).any():
        plain = [unicodedata.normalize("NFKC", text) for text in texts.filter(is_odd).to_pylist()]
        plain = pa.array(plain, texts.type)
        _learn_characters(plain)
        texts = pc.replace_with_mask(texts, is_odd, plain)
    offsets, word_ends, spelled = _scan(*_view_bytes(texts), *_open_tables())
    words = pa.LargeStringArray.from_buffers(len(word_ends) - 1, *map(pa.py_buffer, (word_ends, spelled)))
    encoded = words.dictionary_encode()
    entries = np.ones(len(encoded), bool), np.array(encoded.indices), offsets
    return Words(
        csr_array(entries, (len(texts), len(encoded.dictionary))), encoded.dictionary.cast(pa.string())
    )


@cache
def _open_tables() -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    """Return each code point's kind, and the UTF-8 of its folded form. They fill as characters are met."""
    kinds, folded = np.zeros(0x110000, np.uint8), np.zeros(0x110000, np.uint32)
    for code in range(128):
        kinds[code], folded[code] = _classify(code)
    return kinds, folded


def _classify(code: int) -> tuple[int, int]:
    letters = fold(chr(code))
    if not letters.strip():
        return SEPARATOR if letters else IGNORED, 0
    first = ord(letters.strip()[0])
    is_unspaced = any(low <= first <= high for low, high in UNSPACED_RANGES)
    kind = UNSPACED_LETTER if is_unspaced else LETTER
    if len(letters) > 1 or unicodedata.category(letters).startswith("M") or first in JOINING_JAMO:
        kind += NEEDS_CONTEXT
    return kind, int.from_bytes(chr(first).encode(), "little")


def _learn_characters(texts: pa.Array) -> NDArray[np.bool_]:
    """Enter the texts' characters in the tables. Tells which texts have one that needs its context."""
    (data, offsets), (kinds, folded) = _view_bytes(texts), _open_tables()
    codes = np.frombuffer(data[data >= 0x80].tobytes().decode().encode("utf-32-le"), np.uint32)
    for code in np.unique(codes[kinds[codes] == UNKNOWN]).tolist():
        kind, folded[code] = _classify(code)
        kinds[code] = kind  # last, since another thread takes a known kind to mean that all is there
    odd_places = np.flatnonzero(data >= 0xC0)[kinds[codes] > NEEDS_CONTEXT]  # of their first bytes
    is_odd = np.zeros(len(texts), bool)
    is_odd[np.searchsorted(offsets, odd_places, "right") - 1] = True
    return is_odd


def _view_bytes(texts: pa.Array) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, np.int64, len(texts) + 1, texts.offset * 8)
    content = np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]]
    content.flags.writeable = False  # so that Numba compiles for one type of array
    return content, bounds - bounds[0]


@njit(cache=True, nogil=True)
def _scan(
    data: NDArray[np.uint8], offsets: NDArray[np.int64], kinds: NDArray[np.uint8], folded: NDArray[np.uint32]
) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.uint8]]:
    """Return where each text's words begin, where each word's bytes begin, and those bytes."""
    # Sized for the worst case; pages that are never touched take no memory.
    spelled, word_ends = np.empty(3 * len(data), np.uint8), np.empty(len(data) + 1, np.int64)
    text_ends = np.zeros(len(offsets), np.int32)
    word_ends[0] = words = used = 0
    for text in range(len(offsets) - 1):
        at, end, length, was_unspaced = offsets[text], offsets[text + 1], 0, False
        while at <= end:  # one step past the end, which finishes the last word
            # Plain ASCII, which most bytes are, follows the rules below without a branch to mispredict.
            # Unsigned indexes spare Numba the test for negative ones.
            while at < end and not was_unspaced:
                byte = data[np.uint64(at)]
                if byte >= 0x80 or byte == COLON:
                    break
                is_letter = kinds[byte] == LETTER
                spelled[np.uint64(used)], word_ends[np.uint64(words + 1)] = folded[byte], used
                words += (length > 0) & (not is_letter)
                is_added = is_letter & (length < MAX_WORD_LENGTH)
                at, used, length = at + 1, used + is_added, (length + is_added) * is_letter
            code = np.int64(data[at]) if at < end else SPACE
            at += 1
            if code >= 0x80:
                more = 1 if code < 0xE0 else 2 if code < 0xF0 else 3
                code &= 0x3F >> more
                for _ in range(more):
                    code, at = code << 6 | data[at] & 0x3F, at + 1
            elif code == COLON and at + 1 < end and data[at] == SLASH and data[at + 1] == SLASH:
                if not was_unspaced:
                    used, length = word_ends[words], 0  # that was the link's scheme
                while at < end and SPACE < data[at] < 0x80:
                    at += 1
            kind = kinds[code] % NEEDS_CONTEXT
            if kind == IGNORED:
                continue
            is_unspaced = kind == UNSPACED_LETTER
            if length and (kind != LETTER or was_unspaced):
                if was_unspaced and is_unspaced:
                    used = _append(spelled, used, folded[code])
                words, length = words + 1, 0
                word_ends[words] = used
            if kind != SEPARATOR and length < MAX_WORD_LENGTH:
                used, length = _append(spelled, used, folded[code]), length + 1
            was_unspaced = is_unspaced
        text_ends[text + 1] = words
    return text_ends, word_ends[: words + 1], spelled[:used]


@njit(inline="always")
def _append(spelled: NDArray[np.uint8], used: int, packed: int) -> int:
    rest = np.int64(packed)
    while rest:
        spelled[used] = rest & 0xFF
        used, rest = used + 1, rest >> 8
    return used
