"""Texts to words as people wrote them.

A text is cut in steps, and each step works once on each distinct string that the one before left. A step is
a sparse matrix of wholes by parts, so their product counts each post's words.
"""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from hottopic.preprocess.cleaning import UNSPACED

# The patterns in plain strings are for Arrow, which reads RE2's syntax.
_LINK = r"(?i:https?:|\bwww\.)[!-~]*|[a-zA-Z0-9.-]+\.[a-z]{2,4}/[!-~]*"
_NEGATION = r"[a-zA-Z]+[nN]['’][tT]\b"  # or "won't" would leave "won"
# What Weibo's pages show in place of a link or an emoticon.
_WEIBO_MARKUP = (
    r"L[\p{Han}\w-]{1,30}的(?:微博|秒拍)视频|O?网页链接|转发微博"
    r"|展开全文c?|收起全文d?|展开c|收起d|\[\p{Han}{1,4}\]"
)
_LETTER = r"\pL\pM\pN"
_CHINESE_TAG = r"#[^#@]*\p{Han}[^#@]*#"
_MENTION = rf"@[\w.-]*\p{{Han}}[{_LETTER}_-]*|@\w+(?:[.@-]\w+)*"
_SIGNED = rf"{_CHINESE_TAG}|{_MENTION}|#[{_LETTER}_]+"

_TAG_PART = re.compile(r"[A-ZÀ-Þ]+(?![a-zß-ÿ])|[A-ZÀ-Þ]?[^#\dA-ZÀ-Þ]+|\d+")
_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_UNCUT = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Myanmar and Khmer
_SCRIPT_RUN = re.compile(
    f"(?P<han>[{_HAN}]+)|(?P<uncut>[{_UNCUT}]+)|[ぁ-ゟ]+|[゠-ヿ]+|[^{_HAN}{_UNCUT}ぁ-ヿ]+"
)
GRAM = 4  # letters
SLICE = 10_000  # strings for a thread at a time


def count_words(texts: pa.Array) -> tuple[csr_array, pa.Array]:
    """Return posts x words, and the words. A hashtag counts whole and by its parts."""
    counts, strings = _tally(pc.utf8_split_whitespace(texts))
    steps = [counts]
    for cut in (_part_signs, _open_hashtags, _cut_at_punctuation, _cut_unspaced):
        step, strings = _tally(pc.ascii_split_whitespace(cut(strings)))
        steps.append(step)
    return reduce(lambda later, earlier: earlier @ later, reversed(steps)), strings


def _tally(parts: pa.Array) -> tuple[csr_array, pa.Array]:
    """Turn lists of strings into lists x distinct strings, and those strings."""
    encoded = parts.flatten().dictionary_encode()
    columns, offsets = encoded.indices.to_numpy(), parts.offsets.to_numpy()
    shape = (len(parts), len(encoded.dictionary))
    return csr_array((np.ones(len(columns), np.int32), columns, offsets), shape), encoded.dictionary


def _part_signs(pieces: pa.Array) -> pa.Array:
    """Drop links and markup, and put spaces around hashtags and mentions."""
    is_link = pc.and_(pc.match_like(pieces, "http%://%"), pc.string_is_ascii(pieces))
    pieces = pc.if_else(is_link, "", pieces)
    unwanted = f"{_LINK}|{_WEIBO_MARKUP}|{_NEGATION}"
    return _replace(pieces, r"[#@]?\w*", (unwanted, " "), (_SIGNED, r" \0 "))


def _open_hashtags(pieces: pa.Array) -> pa.Array:
    is_tag = pc.starts_with(pieces, "#")
    opened = [" ".join([tag, *_TAG_PART.findall(tag)]) for tag in pieces.filter(is_tag).to_pylist()]
    return pc.replace_with_mask(pieces, is_tag, pa.array(opened, pieces.type))


def _cut_at_punctuation(pieces: pa.Array) -> pa.Array:
    return _replace(pieces, f"[a-zA-Z0-9]*|{_SIGNED}", (f"[^{_LETTER}]+", " "))


def _replace(strings: pa.Array, spared: str, *replacements: tuple[str, str]) -> pa.Array:
    """Make each replacement in turn, in all strings but those that match `spared` whole."""

    def replace_in(some: pa.Array) -> pa.Array:
        for pattern, replacement in replacements:
            some = pc.replace_substring_regex(some, pattern, replacement)
        return some

    is_chosen = pc.invert(pc.match_substring_regex(strings, f"^(?:{spared})$"))
    chosen = strings.filter(is_chosen)
    slices = [chosen.slice(start, SLICE) for start in range(0, len(chosen) + 1, SLICE)]
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return pc.replace_with_mask(strings, is_chosen, pa.concat_arrays(list(pool.map(replace_in, slices))))


def _cut_unspaced(words: pa.Array) -> pa.Array:
    is_run = pc.match_substring_regex(words, rf"^(?:[^#@].*)?[{UNSPACED}]")
    if not is_run.true_count:
        return words
    import rjieba  # its dictionary takes a while to load

    cut = [" ".join(_segment(run, rjieba.cut)) for run in words.filter(is_run).to_pylist()]
    return pc.replace_with_mask(words, is_run, pa.array(cut, words.type))


def _segment(run: str, cut_chinese: Callable[[str], list[str]]) -> Iterator[str]:
    """Cut Chinese by a dictionary, Japanese where its script changes, and Thai and its like into overlaps."""
    for part in _SCRIPT_RUN.finditer(run):
        if part["han"]:
            yield from cut_chinese(part[0])
        elif part["uncut"]:
            yield from (part[0][start : start + GRAM] for start in range(max(len(part[0]) - GRAM, 0) + 1))
        else:
            yield part[0]
