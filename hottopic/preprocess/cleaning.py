"""Texts made plain, and the posts that a user has muted."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.config.options import Options

# Scripts that put no space between words, as the inside of an RE2 character class.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_BETWEEN_WORDS = rf"\pP\pS\pZ\pC{UNSPACED}"
PHRASES_PER_PATTERN = 500  # RE2 limits a pattern's size
# Soft hyphens, joiners and marks of direction or style, which sit unseen inside words. Also piles of
# accents, which normalisation sorts in quadratic time.
_UNSEEN = "\xad\u200c-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\u20e3\ufeff"
_ACCENTS = "\u0300-\u036f"
# A pattern that begins with one class is searched several times faster than two alternatives.
_UNWANTED = re.compile(f"[{_UNSEEN}{_ACCENTS}](?:(?<=[{_UNSEEN}])|[{_ACCENTS}]{{29,}})")
_OVERLONG_ENTITY = re.compile(r"&#[0-9]{10,}")  # no character, and Python refuses very long numbers
# NFKC would change these too, but it is many times faster on a text that it leaves as it is.
_WIDE = [(mark, unicodedata.normalize("NFKC", mark)) for mark in "，：；！？（）～…\xa0"]


def normalize_text(text: str) -> str:
    if "&" in text:
        for _ in range(2):  # exports often escape what the platform had escaped already
            text = html.unescape(_OVERLONG_ENTITY.sub(" ", text))
    text = _UNWANTED.sub("", text)
    for wide, plain in _WIDE:
        text = text.replace(wide, plain)
    return unicodedata.normalize("NFKC", text)


def normalize_texts(texts: pa.ChunkedArray) -> pa.Array:
    """Resolve HTML entities and the many ways in which Unicode writes one letter."""
    column = texts.fill_null("").cast(pa.large_string()).combine_chunks()
    is_odd = pc.or_(pc.invert(pc.string_is_ascii(column)), pc.match_substring_regex(column, "&"))
    plain = [normalize_text(text) for text in column.filter(is_odd).to_pylist()]
    return pc.replace_with_mask(column, is_odd, pa.array(plain, column.type))


def find_muted(texts: pa.Array, authors: pa.ChunkedArray, options: Options) -> NDArray[np.bool_]:
    """Tell which posts are by a muted author or hold a muted word or phrase."""
    is_muted = np.zeros(len(texts), bool)
    if options.muted_authors:
        muted = _plain_handles(pa.array(options.muted_authors))
        is_muted |= pc.is_in(_plain_handles(authors), muted).to_numpy(False)
    for pattern in _match_whole(options.muted_words):
        is_muted |= pc.match_substring_regex(texts, pattern, ignore_case=True).to_numpy(False)
    return is_muted


def _plain_handles(authors: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return pc.utf8_lower(pc.utf8_ltrim(pc.utf8_trim_whitespace(authors), "@"))


def _match_whole(phrases: Iterable[str]) -> Iterator[str]:
    """Yield patterns that between them match the phrases, but not inside a longer word."""
    by_edges = defaultdict(list)
    for phrase in phrases:
        if words := normalize_text(phrase).split():
            ends = pa.array([words[0][0], words[-1][-1]])
            needs_edge = pc.match_substring_regex(ends, f"[^{_BETWEEN_WORDS}]").to_pylist()
            by_edges[tuple(needs_edge)].append(r"\s+".join(map(re.escape, words)))
    for (before, after), patterns in by_edges.items():
        for start in range(0, len(patterns), PHRASES_PER_PATTERN):
            choices = "|".join(patterns[start : start + PHRASES_PER_PATTERN])
            yield (
                f"(?:^|[{_BETWEEN_WORDS}])" * before + f"(?:{choices})" + f"(?:$|[{_BETWEEN_WORDS}])" * after
            )
