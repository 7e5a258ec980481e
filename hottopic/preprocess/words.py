"""Texts to words as people wrote them.

A text is cut in steps, and each step works once on each distinct string that the one before left. A step is
a sparse matrix of wholes by parts, so their product counts each post's words.
"""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from hottopic.preprocess.cleaning import UNSPACED

_LINK = r"(?i:https?:/|www\.|pic\.twitter\.com/)[!-~]*|^https?:?$|[a-zA-Z0-9.-]+\.[a-z]{2,4}/[!-~]*"
# What Weibo's pages show in place of a link or an emoticon.
_WEIBO_MARKUP = r"L[\p{Han}\w-]{1,30}的(?:微博|秒拍)视频|O?网页链接|(?:展开|收起)(?:全文[cd]?|[cd])|转发微博|\[\p{Han}{1,4}\]"
_NEGATION = r"[a-zA-Z]+[nN]['’][tT]\b"  # or "won't" would leave "won"
_LETTER = r"\pL\pM\pN"
_CHINESE_TAG = r"#[^#@]*\p{Han}[^#@]*#"
_WORD = rf"{_CHINESE_TAG}|@[\w.-]*\p{{Han}}[{_LETTER}_-]*|@\w+(?:[.@-]\w+)*|#[{_LETTER}_]+|[{_LETTER}]+"
_TAG_PART = re.compile(r"[A-ZÀ-Þ]+(?![a-zß-ÿ])|[A-ZÀ-Þ]?[^\W\d_A-ZÀ-Þ]+|\d+")


def count_words(texts: pa.Array) -> tuple[csr_array, pa.Array]:
    """Return posts x words, and the words. A hashtag counts whole and by its parts."""
    counts, strings = tally(pc.utf8_split_whitespace(texts))
    for cut in (_cut_at_punctuation, _open_hashtags, _cut_unspaced):
        step, strings = tally(cut(strings))
        counts = counts @ step
    return counts, strings


def tally(parts: pa.Array) -> tuple[csr_array, pa.Array]:
    """Turn lists of strings into lists x distinct strings, and those strings."""
    encoded = parts.flatten().dictionary_encode()
    columns, offsets = encoded.indices.to_numpy(), parts.offsets.to_numpy()
    shape = (len(parts), len(encoded.dictionary))
    return csr_array((np.ones(len(columns), np.int32), columns, offsets), shape), encoded.dictionary


def _cut_at_punctuation(pieces: pa.Array) -> pa.Array:
    is_mixed = pc.invert(pc.utf8_is_alnum(pieces))
    mixed = pieces.filter(is_mixed)
    mixed = pc.replace_substring_regex(mixed, f"{_LINK}|{_WEIBO_MARKUP}|{_NEGATION}", " ")
    mixed = pc.replace_substring_regex(mixed, rf"({_WORD})|[^{_LETTER}#@]+|[#@]", r"\1 ")
    return pc.ascii_split_whitespace(pc.replace_with_mask(pieces, is_mixed, mixed))


def _open_hashtags(words: pa.Array) -> pa.Array:
    is_tag = pc.starts_with(words, "#")
    opened = [" ".join([tag, *_TAG_PART.findall(tag)]) for tag in words.filter(is_tag).to_pylist()]
    return pc.ascii_split_whitespace(pc.replace_with_mask(words, is_tag, pa.array(opened, words.type)))


def _cut_unspaced(words: pa.Array) -> pa.Array:
    is_run = pc.match_substring_regex(words, rf"^(?:[^#@].*)?[{UNSPACED}]")
    runs = words.filter(is_run)
    if len(runs):
        import rjieba  # its dictionary takes a while to load

        cut = [" ".join(rjieba.cut(run)) for run in runs.to_pylist()]
        words = pc.replace_with_mask(words, is_run, pa.array(cut, words.type))
    return pc.ascii_split_whitespace(words)
