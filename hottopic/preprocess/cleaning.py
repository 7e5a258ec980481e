"""Texts made plain."""

import html
import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

# Scripts that put no space between words, as the inside of an RE2 character class.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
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
