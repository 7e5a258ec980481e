"""Writing a phrase out as a label."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.describe.tokens import HASHTAG_JOINT, SUFFIX, Tokens
from hottopic.describe.words import GroupWords
from hottopic.matrices.arrays import Flags, Places
from hottopic.preprocess.cues import Cue

_CLITIC = r"^[dlDL]['’]|['’]s$"
# Two words, as in #HeroesAct. A longer tag that nobody wrote with spaces is mostly a slogan, and stays a tag.
_TWO_WORD_TAG = re.compile(r"#(?:[A-Z][a-zà-ÿ]++(?<![a-z]{2}of)(?<![a-z]{2}the)|[A-Z]{2,}+|\d++){1,2}")


def spell_runs(tokens: Tokens, firsts: Places, lasts: Places, words: GroupWords) -> list[str]:
    """Return the text of each run, given its first and its last token."""
    # A letter or a number belongs to the Chinese word after it, as in N号房 and 1400万.
    firsts = firsts - (tokens.is_unspaced[firsts] & tokens.matches(r"^(?:[A-Z]|\d\d?)$")[firsts - 1])
    lasts = lasts + (tokens.is_number[lasts] & (tokens.is_unspaced & ~tokens.is_cue(Cue.LINK))[lasts + 1])
    lengths = lasts + 1 - firsts
    offsets = np.append(0, lengths.cumsum())
    places = np.arange(offsets[-1]) + np.repeat(firsts - offsets[:-1], lengths)
    is_last = places == np.repeat(lasts, lengths)
    is_in_shout = np.repeat(np.add.reduceat(tokens.is_upper_case[places], offsets[:-1]) > 1, lengths)
    is_common = tokens.is_word[places] & ~words.is_proper[tokens.words[places]]
    is_in_name = np.repeat(np.add.reduceat(is_common, offsets[:-1]) == 0, lengths) & tokens.is_word[places]

    written = _spell_tokens(tokens, places, is_last, is_in_name, words)
    # When one shouting post was much reposted, the usual spelling shouts too. Acronyms are seldom so long.
    is_long = pc.match_substring_regex(written, "^[A-ZА-Я]{6,}$")
    written = pc.if_else(pc.and_(is_long, is_in_shout), pc.utf8_capitalize(written), written)
    is_spaced = ~(is_last | tokens.is_unspaced[places] | tokens.is_unspaced[places + 1])
    written = pc.binary_join_element_wise(written, pc.if_else(is_spaced, " ", ""), "")
    joined = pc.binary_join(pa.ListArray.from_arrays(offsets.astype(np.int32), written), "")
    spelled = pc.replace_substring_regex(joined, _CLITIC, "").to_pylist()
    return [_open_hashtag(text) if text.startswith("#") else text for text in spelled]


def capitalise(name: str) -> str:
    """Begin a name with a capital, unless its first word has one inside, as iPhone has."""
    if not name.partition(" ")[0].islower():
        return name
    is_turkish_i = name[0] == "i" and not set(name).isdisjoint("ğış")
    return ("İ" if is_turkish_i else name[0].title()) + name[1:]


def _spell_tokens(
    tokens: Tokens, places: Places, is_last: Flags, is_in_name: Flags, words: GroupWords
) -> pa.Array:
    """Give a shouted word, a name in small letters and a suffixed last word their usual spelling."""
    written = tokens.distinct.take(tokens.kinds[places])
    usual = words.spellings.take(tokens.words[places].clip(min=0)).dictionary_decode()
    usual = pc.if_else(tokens.words[places] < 0, pc.utf8_lower(written), usual)
    is_shouted = pc.and_(pc.equal(written, pc.utf8_upper(usual)), pc.greater(pc.utf8_length(written), 2))
    is_lowered = pc.and_(pc.or_(pc.utf8_is_upper(usual), is_in_name), pc.equal(written, pc.utf8_lower(usual)))
    has_suffix = pc.and_(pc.equal(pc.replace_substring_regex(written, SUFFIX, ""), usual), is_last)
    return pc.if_else(pc.or_(pc.or_(is_shouted, is_lowered), has_suffix), usual, written)


def _open_hashtag(tag: str) -> str:
    if max(tag) >= "\u2e80":  # Chinese, Japanese or Korean, which reads as it stands
        return tag[1:]
    return HASHTAG_JOINT.sub(" ", tag[1:]) if _TWO_WORD_TAG.fullmatch(tag) else tag
