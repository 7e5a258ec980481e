"""Texts as sequences of tokens. Terms keep no order, so phrases have to be read from the texts again."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.describe.words import GroupWords
from hottopic.preprocess.words import _cut_unspaced as cut_unspaced

BREAK = "|"  # the token for punctuation, a link or a mention, which no phrase crosses

# Python's \w lacks the vowel signs of Indic scripts and Thai.
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u109f\u1780-\u17d3])"
_TOKEN = re.compile(
    r"https?:[!-~]*|www\.[!-~]*|[a-z0-9.-]+\.[a-z]{2,4}/[!-~]*|@[\w.@-]+|\[\w{1,4}\]|#(?=[^#]*#)"
    rf"|((?:[A-Z]\.){{2,}}|[#$€£]?{_LETTER}+(?:(?:[-'’&]|(?<=\d)[.,:/](?=\d)){_LETTER}+)*[%¢]?)|\S"
)
# What stands around a word and is no part of its term: l'affaire, Barrett's.
_CLITIC = r"(?i)^(?:[cdjlmnst]|qu)['’]|['’]s$"


@dataclass(frozen=True)
class Tokens:
    """The tokens of some texts, end to end. Each array has an entry per token."""

    written: pa.DictionaryArray
    texts: NDArray[np.intp]  # which text the token is in
    groups: NDArray[np.intp]
    words: NDArray[np.intp]  # its place in the GroupWords, or -1

    @cached_property
    def kinds(self) -> NDArray[np.int32]:
        """The place of each token in `written.dictionary`."""
        kinds: NDArray[np.int32] = self.written.indices.to_numpy()
        return kinds

    def matches(self, pattern: str) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = pc.match_substring_regex(self.written.dictionary, pattern).to_numpy(False)
        return found[self.kinds]

    def is_in(self, lower_case_words: pa.Array) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = pc.is_in(self._lower, lower_case_words).to_numpy(False)
        return found[self.kinds]

    @cached_property
    def _lower(self) -> pa.Array:
        return pc.replace_substring(pc.utf8_lower(self.written.dictionary), "’", "'")


def read_tokens(texts: pa.Array, groups: NDArray[np.intp], words: GroupWords) -> Tokens:
    """Cut each text into tokens, the last of them a BREAK, and look them up among the words of its group.

    Numbers, abbreviations and hyphenated words stay whole: 171,000, U.S., COVID-19.
    """
    lines = pc.binary_join_element_wise(texts.cast(pa.string()), "", "\n")
    pieces = pc.utf8_split_whitespace(pc.replace_substring(lines, "\n", f" {BREAK} "))
    # Each distinct piece is cut once, and most are a plain word already.
    distinct = pieces.flatten().dictionary_encode()
    is_mixed = pc.invert(pc.utf8_is_alnum(distinct.dictionary))
    mixed = distinct.dictionary.filter(is_mixed).to_pylist()
    cut = [" ".join([token or BREAK for token in _TOKEN.findall(piece)]) for piece in mixed]
    spaced = pc.replace_with_mask(distinct.dictionary, is_mixed, pa.array(cut, pa.string()))
    parts = pc.ascii_split_whitespace(spaced)
    kinds = parts.flatten().dictionary_encode()
    parts = pa.ListArray.from_arrays(parts.offsets, kinds.indices).take(distinct.indices)
    text_of_token = pc.list_parent_indices(pieces).take(pc.list_parent_indices(parts))

    segments = pc.ascii_split_whitespace(cut_unspaced(kinds.dictionary))
    kinds = segments.flatten().dictionary_encode()
    segments = pa.ListArray.from_arrays(segments.offsets, kinds.indices).take(parts.flatten())
    text_of_token = text_of_token.take(pc.list_parent_indices(segments)).to_numpy()
    written = pa.DictionaryArray.from_arrays(segments.flatten(), kinds.dictionary)

    bare = pa.DictionaryArray.from_arrays(written.indices, _strip_to_term(kinds.dictionary))
    return Tokens(written, text_of_token, groups[text_of_token], words.find(groups[text_of_token], bare))


def _strip_to_term(tokens: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(tokens, _CLITIC + r"|-.*|^[$€£]|[%¢]$", "")
