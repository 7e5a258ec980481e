"""Texts as sequences of tokens. Terms keep no order, so phrases have to be read from the texts again."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.describe.constants import READ_LENGTH
from hottopic.describe.words import GroupWords
from hottopic.matrices.arrays import Flags, Places
from hottopic.preprocess.cleaning import UNSPACED, normalize_text
from hottopic.preprocess.cues import Cue, find_cues
from hottopic.preprocess.words import cut_unspaced

STOP = "."  # the token for the end of a sentence, a line or a text
BREAK = "|"  # the token for other punctuation, a link or a mention
HASHTAG_JOINT = re.compile(r"(?<=[a-zà-ÿ])(?=[A-Z\d])|(?<=\d)(?=[A-Z][a-zà-ÿ])")  # where its words meet

# Python's \w lacks accents and the vowel signs of Hebrew, Arabic, Indic scripts and Thai.
_LETTERS = r"[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u109f\u1780-\u17d3]+"
_TOKEN = re.compile(
    r"https?:[!-~]*|www\.[!-~]*|[a-z]+\.[a-z]{2,4}/[!-~]*|@[\w.@-]+|\[\w{1,4}\]"
    r"|(\n|\.|(?:[A-Z]\.){2,}|(?:Dr|Mrs?|Ms|St|Jr)\."
    rf"|[#$€£]?{_LETTERS}(?:(?:[-'’&]|(?<=\d)[.,:/](?=\d)){_LETTERS})*(?:[%¢]|\+\+)?)|\S"
)
_WEIBO_HASHTAG = re.compile(r"#([^#\s\u4e00-\u9fff]{0,20}[\u4e00-\u9fff][^#\s]{0,60})#")
_CUT_WORD = re.compile("(?<![A-Za-zÀ-ӿ])[A-Za-zÀ-ӿ]+…")  # by a platform, or by `cut_short`
_SENTENCE_END = re.compile("[!?。](?![!-~])")
# What a token can have beyond its term: Barrett's, İzmir'de, a Korean particle; l'affaire, $20, mail-in, Dr.
SUFFIX = r"(?:['’].{1,4}|에서|으로|[이가은는을를의에도만과와로])$"
_AFFIX = rf"^(?:[cdjlmnstCDJLMNST]|qu)['’]|^[$€£]|-.*|[.%¢]$|{SUFFIX}"


@dataclass(frozen=True)
class Tokens:
    """The tokens of some texts, end to end. Each NumPy array has an entry per token."""

    distinct: pa.Array
    kinds: NDArray[np.int32]  # a place in `distinct`
    texts: Places  # which text the token is in
    groups: Places
    words: Places  # a place in the GroupWords, or -1

    def spread(self, values: pa.Array) -> NDArray:
        """Turn a value for each distinct token into one for each token."""
        spread: NDArray = values.to_numpy(zero_copy_only=False)[self.kinds]
        return spread

    def matches(self, pattern: str) -> Flags:
        return self.spread(pc.match_substring_regex(self.distinct, pattern))

    def is_any_of(self, *tokens: str) -> Flags:
        return self.spread(pc.is_in(self.distinct, pa.array(tokens)))

    def is_cue(self, cues: Cue) -> Flags:
        return self._cues & cues.value > 0

    @cached_property
    def _cues(self) -> NDArray[np.int32]:
        return find_cues(self.distinct)[self.kinds]

    @cached_property
    def is_word(self) -> Flags:
        """Whether a token is a word of its group. The "los" of a Spanish name in English posts only links."""
        return (self.words >= 0) & (self.is_capitalised | ~self.is_cue(Cue.DETERMINER | Cue.LINK))

    @cached_property
    def is_capitalised(self) -> Flags:
        return self.spread(pc.utf8_is_upper(self._initials))

    @cached_property
    def is_lower_case(self) -> Flags:
        return self.spread(pc.utf8_is_lower(self._initials))

    @cached_property
    def is_number(self) -> Flags:
        return self.matches(r"^[$€£]?\d")

    @cached_property
    def is_unspaced(self) -> Flags:
        """Whether the token is of a script that puts no spaces between words."""
        return self.spread(pc.match_substring_regex(self._initials, f"[{UNSPACED}]"))

    @cached_property
    def widths(self) -> NDArray[np.int32]:
        return measure_widths(self.distinct)[self.kinds]

    @cached_property
    def is_upper_case(self) -> Flags:
        return self.spread(pc.utf8_is_upper(self.distinct))

    @cached_property
    def is_hashtag(self) -> Flags:
        return self.spread(pc.equal(self._initials, "#"))

    @cached_property
    def _initials(self) -> pa.Array:
        return pc.utf8_slice_codeunits(self.distinct, 0, 1)


def measure_widths(texts: pa.Array) -> NDArray[np.int32]:
    """Return widths in Latin letters. A Chinese, Japanese or Korean character is as wide as two."""
    wide = pc.count_substring_regex(texts, "[\u2e80-\ud7af\uff00-\uff60]")
    widths: NDArray[np.int32] = pc.add(pc.utf8_length(texts), wide).to_numpy()
    return widths


def cut_short(texts: pa.Array) -> pa.Array:
    """Keep the start of each text, and less of it in other scripts than Latin, which take longer to read."""
    is_latin = pc.less(pc.binary_length(texts), pc.multiply(pc.utf8_length(texts), 1.5))
    starts = pc.if_else(is_latin, *(pc.utf8_slice_codeunits(texts, 0, READ_LENGTH // n) for n in (1, 3)))
    return pc.binary_join_element_wise(starts, pc.if_else(pc.equal(starts, texts), "", "…"), "")


def read_tokens(texts: pa.Array, groups: Places, words: GroupWords) -> Tokens:
    """Cut each text into tokens, the last of them a STOP, and look them up among the words of its group.

    Numbers, abbreviations and hyphenated words stay whole: 171,000, U.S., COVID-19.
    """
    lines = pc.replace_substring(texts, "\n", f" {STOP} ")
    parts = pc.utf8_split_whitespace(pc.binary_join_element_wise(lines, STOP, " "))
    text_of_token, tokens = pc.list_parent_indices(parts), parts.flatten().dictionary_encode()
    # Each step works once on each distinct string.
    for cut in (_cut_at_punctuation, cut_unspaced):
        if not (spaced := cut(tokens.dictionary)).equals(tokens.dictionary):
            parts = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(spaced))
            encoded = parts.flatten().dictionary_encode()
            parts = pa.ListArray.from_arrays(parts.offsets, encoded.indices).take(tokens.indices)
            text_of_token = text_of_token.take(pc.list_parent_indices(parts))
            tokens = pa.DictionaryArray.from_arrays(parts.flatten(), encoded.dictionary)

    kinds, groups = tokens.indices.to_numpy(), groups[text_of_token.to_numpy()]
    stems = words.look_up_stems(tokens.dictionary, pc.replace_substring_regex(tokens.dictionary, _AFFIX, ""))
    found = words.find(groups, stems[kinds])
    return Tokens(tokens.dictionary, kinds, text_of_token.to_numpy(), groups, found)


def _cut_at_punctuation(pieces: pa.Array) -> pa.Array:
    is_mixed = pc.invert(pc.ascii_is_alnum(pieces))
    mixed = pc.replace_substring(pieces.filter(is_mixed), "\x00", "").to_pylist()
    # One pass over all of them, a line each, is much faster than a pass over each.
    joined = normalize_text(_CUT_WORD.sub(STOP, "\x00".join(mixed))).replace("\n", " ").replace("\x00", "\n")
    joined = _SENTENCE_END.sub(f" {STOP} ", joined)
    # A Weibo hashtag is a headline, so it is read both whole and as words.
    joined = _WEIBO_HASHTAG.sub(rf" {STOP} #\1 {BREAK} \1 {STOP} ", joined)
    cut = " ".join([token or BREAK for token in _TOKEN.findall(joined)])
    return pc.replace_with_mask(pieces, is_mixed, pa.array(cut.split("\n"), pieces.type))
