"""Texts as sequences of tokens. Terms keep no order, so phrases have to be read from the texts again."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.describe.cues import Cue, find_cues
from hottopic.describe.words import GroupWords
from hottopic.preprocess.cleaning import normalize_texts
from hottopic.preprocess.words import cut_unspaced

BREAK = "|"  # the token for punctuation, a link or a mention, which no phrase crosses

# Python's \w lacks accents and the vowel signs of Hebrew, Arabic, Indic scripts and Thai.
_LETTERS = r"[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u109f\u1780-\u17d3]+"
_TOKEN = re.compile(
    r"https?:[!-~]*|www\.[!-~]*|[a-z]+\.[a-z]{2,4}/[!-~]*|@[\w.@-]+|\[\w{1,4}\]|#(?=[^#\n]*#|[\u3400-\u9fff])"
    r"|(\n|(?:[A-Z]\.){2,}|(?:Dr|Mrs?|Ms|St|Jr)\."
    rf"|[#$€£]?{_LETTERS}(?:(?:[-'’&]|(?<=\d)[.,:/](?=\d)){_LETTERS})*[%¢]?)|\S"
)
# What a token has beyond its term, as in l'affaire, Barrett's, mail-in and Dr.
_AFFIX = r"^(?:[cdjlmnstCDJLMNST]|qu)['’]|(?:['’]s|-\D.*|[.%¢])$|^[$€£]"


@dataclass(frozen=True)
class Tokens:
    """The tokens of some texts, end to end. Each NumPy array has an entry per token."""

    distinct: pa.Array
    kinds: NDArray[np.int32]  # a place in `distinct`
    texts: NDArray[np.intp]  # which text the token is in
    groups: NDArray[np.intp]
    words: NDArray[np.intp]  # a place in the GroupWords, or -1

    def spread(self, values: pa.Array) -> NDArray:
        """Turn a value for each distinct token into one for each token."""
        spread: NDArray = values.to_numpy(zero_copy_only=False)[self.kinds]
        return spread

    def is_cue(self, cues: Cue) -> NDArray[np.bool_]:
        return self._cues & cues.value > 0

    @cached_property
    def _cues(self) -> NDArray[np.int32]:
        return find_cues(self.distinct)[self.kinds]

    @cached_property
    def is_capitalised(self) -> NDArray[np.bool_]:
        return self.spread(pc.utf8_is_upper(self._initials))

    @cached_property
    def is_lower_case(self) -> NDArray[np.bool_]:
        return self.spread(pc.utf8_is_lower(self._initials))

    @cached_property
    def is_number(self) -> NDArray[np.bool_]:
        return self.spread(pc.match_substring_regex(self.distinct, r"^[$€£]?\d"))

    @cached_property
    def is_hashtag(self) -> NDArray[np.bool_]:
        return self.spread(pc.equal(self._initials, "#"))

    @cached_property
    def _initials(self) -> pa.Array:
        return pc.utf8_slice_codeunits(self.distinct, 0, 1)


def read_tokens(texts: pa.Array, groups: NDArray[np.intp], words: GroupWords) -> Tokens:
    """Cut each text into tokens, the last of them a BREAK, and look them up among the words of its group.

    Numbers, abbreviations and hyphenated words stay whole: 171,000, U.S., COVID-19.
    """
    lines = pc.replace_substring(texts, "\n", f" {BREAK} ")
    parts = pc.utf8_split_whitespace(pc.binary_join_element_wise(lines, BREAK, " "))
    text_of_token, tokens = pc.list_parent_indices(parts), parts.flatten().dictionary_encode()
    # Each step works once on each distinct string.
    for cut in (_cut_at_punctuation, cut_unspaced):
        if (spaced := cut(tokens.dictionary)) is not tokens.dictionary:
            parts = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(spaced))
            encoded = parts.flatten().dictionary_encode()
            parts = pa.ListArray.from_arrays(parts.offsets, encoded.indices).take(tokens.indices)
            text_of_token = text_of_token.take(pc.list_parent_indices(parts))
            tokens = pa.DictionaryArray.from_arrays(parts.flatten(), encoded.dictionary)

    kinds, groups = tokens.indices.to_numpy(), groups[text_of_token.to_numpy()]
    found = words.find(groups, kinds, pc.replace_substring_regex(tokens.dictionary, _AFFIX, ""))
    return Tokens(tokens.dictionary, kinds, text_of_token.to_numpy(), groups, found)


def _cut_at_punctuation(pieces: pa.Array) -> pa.Array:
    is_mixed = pc.invert(pc.ascii_is_alnum(pieces))
    mixed = pc.replace_substring(normalize_texts(pa.chunked_array([pieces.filter(is_mixed)])), "\n", " ")
    # One search through all of them is much faster than a search in each.
    cut = " ".join([token or BREAK for token in _TOKEN.findall("\n".join(mixed.to_pylist()))])
    return pc.replace_with_mask(pieces, is_mixed, pa.array(cut.split("\n"), pieces.type))
