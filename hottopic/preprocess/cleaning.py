"""Texts made plain: one way to write each letter."""

import html
import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

# Scripts that put no space between words, as the inside of a character class of RE2 or `regex`.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

# Soft hyphens, joiners and marks of direction or style, which sit unseen inside words.
_UNSEEN = "\xad\u200c-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\u20e3\ufeff"
# The optional vowel marks of Hebrew and Arabic, and the stroke that only lengthens an Arabic word.
_OPTIONAL = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u0652\u0670"
_SIGNS = "™℠№"  # NFKC would make letters of these, and so change the word beside them
_ACCENTS = "\u0300-\u036f"
# Piles of 30 accents go too, since normalisation sorts them in quadratic time.
# A pattern that begins with one class is searched several times faster than two alternatives.
_UNWANTED = re.compile(f"[{_UNSEEN}{_OPTIONAL}{_SIGNS}{_ACCENTS}](?:(?<![{_ACCENTS}])|[{_ACCENTS}]{{29,}})")
_OVERLONG_ENTITY = re.compile(r"&#[0-9]{10,}")  # no character, and Python refuses very long numbers
# What a Penn Treebank tokeniser writes for brackets, as in many research corpora.
_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_ESCAPED_BRACKET = re.compile("-[LRlr][RSCrsc][Bb]-")
# NFKC would change these too, but it is many times faster on a text that it leaves as it is.
_WIDE = [(mark, unicodedata.normalize("NFKC", mark)) for mark in "，：；！？（）～…\xa0"]


def resolve_escapes(text: str) -> str:
    """Replace HTML entities and escaped brackets, such as -LRB-, by their characters."""
    if "&" in text:
        for _ in range(2):  # exports often escape what the platform had escaped already
            text = html.unescape(_OVERLONG_ENTITY.sub(" ", text))
    if "B-" in text or "b-" in text:
        text = _ESCAPED_BRACKET.sub(lambda escape: _BRACKETS[escape[0].lower()], text)
    return text


def normalize_text(text: str) -> str:
    """Resolve escapes and the many ways in which Unicode writes one letter."""
    text = resolve_escapes(text)
    if text.isascii():
        return text
    text = _UNWANTED.sub("", text)
    for wide, plain in _WIDE:
        text = text.replace(wide, plain)
    # NFKC splits the vowel "am" of Thai and Lao in two, which no dictionary or reader expects.
    return unicodedata.normalize("NFKC", text).replace("\u0e4d\u0e32", "ำ").replace("\u0ecd\u0eb2", "ຳ")


def normalize_texts(texts: pa.ChunkedArray) -> pa.Array:
    """Normalise each text of a column. A null text becomes an empty one."""
    column = texts.fill_null("").cast(pa.large_string()).combine_chunks()
    has_escape = pc.match_substring_regex(column, f"&|{_ESCAPED_BRACKET.pattern}")
    is_odd = pc.or_(pc.invert(pc.string_is_ascii(column)), has_escape)
    plain = [normalize_text(text) for text in column.filter(is_odd).to_pylist()]
    return pc.replace_with_mask(column, is_odd, pa.array(plain, column.type))
