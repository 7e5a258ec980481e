"""A name for each group: its best phrase, and a second one where that adds much or tells two groups apart."""

import re
from collections.abc import Iterator
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.describe import constants
from hottopic.describe.cues import Cue
from hottopic.describe.groups import Groups
from hottopic.describe.phrases import Phrases, Places, find_best, score_phrases
from hottopic.describe.sampling import Sample
from hottopic.describe.tokens import HASHTAG_JOINT, SUFFIX, Tokens
from hottopic.describe.words import GroupWords

UNTITLED = "Untitled"

_CLITIC = r"^[dlDL]['’]|['’]s$"
_CAMEL_CASE_TAG = re.compile(r"#(?:[A-Z][a-zà-ÿ]++(?<![a-z]{2}of)(?<![a-z]{2}the)|[A-Z]{2,}+|\d++)+")


def choose_names(
    tokens: Tokens, read: Sample, words: GroupWords, keywords: pa.ListArray, groups: Groups
) -> list[str]:
    """Return a name for each group. No two topics share one, nor any two of a topic and its sides.

    Parameters
    ----------
    tokens : those of the posts of `read`.
    read : the posts to take phrases from.
    keywords : for each group. They name a group that has no phrase.
    """
    firsts, seconds, is_pair = _choose_phrases(tokens, read, words, len(groups.topics))
    names: list[str] = []
    taken: set[tuple[int, str]] = set()
    for group, topic in enumerate(groups.topics.tolist()):
        scope = -1 if topic == group else topic
        for name in _propose(firsts[group], seconds[group], is_pair[group], keywords, group):
            key = " ".join(sorted(name.lower().split(", ")))
            if (scope, key) not in taken:
                break
        taken.update([(scope, key), (topic, key)])
        # A first word with a capital inside, such as iPhone, stays as it is.
        names.append(name[0].upper() + name[1:] if name.partition(" ")[0].islower() else name)
    return names


def _choose_phrases(
    tokens: Tokens, read: Sample, words: GroupWords, group_count: int
) -> tuple[list[str], list[str], list[bool]]:
    """Return each group's best phrase, the best with other words, and whether its name needs both."""
    spelled, is_pair = np.full((2, group_count), "", object), np.zeros(group_count, bool)
    if len(read.posts) and len(words.groups):
        phrases = score_phrases(
            tokens, read.weights / np.bincount(read.groups, read.weights)[read.groups], words
        )
        firsts, seconds, is_pair = _pair_phrases(tokens, phrases, group_count)
        chosen = np.stack([firsts, seconds])
        found = chosen[chosen >= 0]
        spelled[chosen >= 0] = _spell(tokens, phrases.firsts[found], phrases.lasts[found], words)
    return spelled[0].tolist(), spelled[1].tolist(), is_pair.tolist()


def _pair_phrases(
    tokens: Tokens, phrases: Phrases, group_count: int
) -> tuple[Places, Places, NDArray[np.bool_]]:
    """Return each group's first and second phrase, or -1, and whether the second adds enough to be shown."""
    groups, scores, bits = phrases.groups, phrases.scores, phrases.word_bits

    def choose(is_allowed: NDArray[np.bool_]) -> Places:
        allowed = np.flatnonzero(is_allowed & (scores > 0))
        winners, chosen = allowed[find_best(groups[allowed], scores[allowed])], np.full(group_count, -1)
        chosen[groups[winners]] = winners
        return chosen

    firsts = choose(np.ones(len(groups), bool))
    first, lengths = firsts[groups], np.bitwise_count(bits)
    is_other, is_after_lone_word = bits & bits[first] == 0, lengths[first] == 1
    leniency = np.where(is_after_lone_word, constants.LONE_WORD_LENIENCY, 1)
    additions = choose(
        is_other
        & (scores >= leniency * constants.SECOND_PHRASE_SCORE * scores[first])
        & (phrases.shares >= leniency * constants.SECOND_PHRASE_SHARE * phrases.shares[first])
        & (is_after_lone_word | (lengths > 1) | ~tokens.is_lower_case[phrases.firsts])
        & ~(tokens.is_hashtag | tokens.is_cue(Cue.VAGUE))[phrases.firsts]
        & (lengths + lengths[first] <= constants.MAX_PAIR_WORDS)
        & (phrases.widths + phrases.widths[first] <= constants.MAX_NAME_WIDTH)
    )
    # "Hours on hold" reads better than "Hours, hold".
    joined = choose((additions[groups] >= 0) & (bits == bits[first] | bits[additions[groups]]))
    firsts, is_pair = np.where(joined >= 0, joined, firsts), (additions >= 0) & (joined < 0)
    return firsts, np.where(is_pair, additions, choose(bits & bits[firsts[groups]] == 0)), is_pair


def _spell(tokens: Tokens, firsts: Places, lasts: Places, words: GroupWords) -> list[str]:
    """Write out runs of tokens."""
    # A letter or a digit belongs to the Chinese word after it, as in N号房 and 1400万.
    is_prefix = tokens.spread(pc.match_substring_regex(tokens.distinct, r"^(?:[A-Z]|\d\d?)$"))
    firsts = firsts - (tokens.is_unspaced[firsts] & is_prefix[firsts - 1])
    lasts = lasts + (tokens.is_number[lasts] & (tokens.is_unspaced & ~tokens.is_cue(Cue.LINK))[lasts + 1])
    offsets = np.append(0, np.cumsum(lasts + 1 - firsts))
    places = np.arange(offsets[-1]) + np.repeat(firsts - offsets[:-1], np.diff(offsets))
    written = tokens.distinct.take(tokens.kinds[places])
    usual = words.spellings.take(tokens.words[places].clip(min=0)).dictionary_decode()
    usual = pc.if_else(tokens.words[places] < 0, pc.utf8_lower(written), usual)

    # The day's usual spelling replaces a shouted word, an acronym in small letters, and a last word's suffix.
    is_upper, is_last = pc.utf8_is_upper(written).to_numpy(False), np.zeros(len(places), bool)
    is_last[offsets[1:] - 1] = True
    is_shouted = pc.and_(pc.equal(written, pc.utf8_upper(usual)), pc.greater(pc.utf8_length(written), 2))
    is_acronym = pc.and_(pc.utf8_is_upper(usual), pc.equal(written, pc.utf8_lower(usual)))
    has_suffix = pc.and_(pc.equal(pc.replace_substring_regex(written, SUFFIX, ""), usual), is_last)
    written = pc.if_else(pc.or_(pc.or_(is_shouted, is_acronym), has_suffix), usual, written)
    is_in_shout = np.repeat(np.add.reduceat(is_upper, offsets[:-1]) > 1, np.diff(offsets))
    is_long = pc.match_substring_regex(written, "^[A-ZА-Я]{6,}$")
    written = pc.if_else(pc.and_(is_long, is_in_shout), pc.utf8_capitalize(written), written)

    is_spaced = ~(is_last | tokens.is_unspaced[places] | tokens.is_unspaced[places + 1])
    written = pc.binary_join_element_wise(written, pc.if_else(is_spaced, " ", ""), "")
    joined = pc.binary_join(pa.ListArray.from_arrays(offsets.astype(np.int32), written), "")
    spelled = pc.replace_substring_regex(joined, _CLITIC, "").to_pylist()
    return [_open_hashtag(text) if text[0] == "#" else text for text in spelled]


def _open_hashtag(tag: str) -> str:
    if max(tag) >= "\u2e80":
        return tag[1:]  # Chinese, Japanese or Korean, which reads as it stands
    return HASHTAG_JOINT.sub(" ", tag[1:]) if _CAMEL_CASE_TAG.fullmatch(tag) else tag


def _propose(first: str, second: str, is_pair: bool, keywords: pa.ListArray, group: int) -> Iterator[str]:
    """Yield ever less good names for a group, without end."""
    if first and not is_pair:
        yield first
    if second and not _repeats(first, second):
        yield f"{first}, {second}"
    if first:
        yield first
    words = [word for word in keywords[group].as_py() if len(word) < constants.MAX_NAME_WIDTH / 2]
    first = first or (words[0] if words else UNTITLED)
    yield from (f"{first}, {word}" for word in words if not _repeats(first, word))
    yield first
    yield from (f"{first} ({number})" for number in count(group + 1))


def _repeats(one: str, other: str) -> bool:
    one, other = one.lower().replace(" ", "").strip("#"), other.lower().replace(" ", "").strip("#")
    return one in other or other in one
