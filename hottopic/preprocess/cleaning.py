"""Texts made plain, and the posts that a user has muted."""

import html
import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.options import Options

# Scripts that put no space between words, as the inside of an RE2 character class.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# Soft hyphens, joiners and marks of direction or style, which sit unseen inside words.
_UNSEEN = re.compile("[\xad\u200c-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\u20e3\ufeff]")
# NFKC would change these too, but it is many times faster on a text that it leaves as it is.
_WIDE = [(mark, unicodedata.normalize("NFKC", mark)) for mark in "，：；！？（）～…\xa0"]


def normalize_text(text: str) -> str:
    # Twice, since exports often escape what the platform had escaped already.
    text = _UNSEEN.sub("", html.unescape(html.unescape(text)))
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
    if phrases := [phrase for muted in options.muted_words if (phrase := normalize_text(muted).strip())]:
        pattern = "|".join(map(_match_whole, phrases))
        is_muted |= pc.match_substring_regex(texts, pattern, ignore_case=True).to_numpy(False)
    return is_muted


def _plain_handles(authors: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return pc.utf8_lower(pc.utf8_ltrim(pc.utf8_trim_whitespace(authors), "@"))


def _match_whole(phrase: str) -> str:
    """Return a pattern for the phrase that does not match inside a longer word."""
    ends = pa.array([phrase[0], phrase[-1]])
    is_open = pc.match_substring_regex(ends, rf"[^\pL\pN]|[{UNSPACED}]").to_pylist()
    # Unicode's whole class of letters, once per phrase, would make the pattern too large to compile.
    edge = r"[^0-9a-z\x{c0}-\x{1fff}\x{ac00}-\x{d7af}]"
    words = r"\s+".join(map(re.escape, phrase.split()))
    return ("" if is_open[0] else f"(?:^|{edge})") + words + ("" if is_open[1] else f"(?:$|{edge})")
