"""A name for each group: its best phrase, and a second one where that adds much or tells two groups apart."""

from collections.abc import Iterator
from itertools import count

import numpy as np
import pyarrow as pa

from hottopic.describe import constants
from hottopic.describe.groups import Groups
from hottopic.describe.phrases import Phrases, score_phrases
from hottopic.describe.sampling import Sample
from hottopic.describe.spelling import capitalise, spell_runs
from hottopic.describe.tokens import Tokens
from hottopic.describe.words import GroupWords
from hottopic.matrices.arrays import Flags, Floats, Places
from hottopic.matrices.groups import find_best
from hottopic.preprocess.cues import Cue

UNTITLED = "Untitled"


def choose_names(
    tokens: Tokens, read: Sample, words: GroupWords, keywords: pa.ListArray, groups: Groups
) -> list[str]:
    """Return a name for each group. No two topics share one, nor any two of a topic and its sides.

    Parameters
    ----------
    tokens : those of the posts of `read`.
    read : the posts to take phrases from.
    words : those that the tokens were looked up in.
    keywords : for each group. They name a group that has no phrase.
    groups : the topics and sides. Earlier ones choose first.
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
        names.append(capitalise(name))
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
        firsts, seconds, is_pair = _pair_phrases(tokens, phrases, words, group_count)
        chosen = np.stack([firsts, seconds])
        found = chosen[chosen >= 0]
        spelled[chosen >= 0] = spell_runs(tokens, phrases.firsts[found], phrases.lasts[found], words)
    return spelled[0].tolist(), spelled[1].tolist(), is_pair.tolist()


def _pair_phrases(
    tokens: Tokens, phrases: Phrases, words: GroupWords, group_count: int
) -> tuple[Places, Places, Flags]:
    """Return each group's first and second phrase, or -1, and whether the second adds enough to be shown."""
    groups, scores, shares, bits = phrases.groups, phrases.scores, phrases.shares, phrases.word_bits
    if not len(groups):
        return np.full(group_count, -1), np.full(group_count, -1), np.zeros(group_count, bool)

    def choose(is_allowed: Flags, by: Floats = scores) -> Places:
        allowed = np.flatnonzero(is_allowed & (scores > 0))
        winners, chosen = allowed[find_best(groups[allowed], by[allowed])], np.full(group_count, -1)
        chosen[groups[winners]] = winners
        return chosen

    firsts = choose(
        scores > 0, scores * np.where(_lack_key_word(phrases, words), constants.NO_KEY_WORD_FACTOR, 1)
    )
    first, is_proper = firsts[groups], words.is_proper[tokens.words[phrases.lasts]]
    breadth = np.where(shares[first] < constants.NARROW_SHARE, np.sqrt(shares), 1)
    additions = choose(_may_follow(tokens, phrases, first, is_proper), scores * breadth)

    # "Hours on hold" reads better than "Hours, hold", and than the shorter "Hour hold".
    addition = additions[groups]
    is_joined = (addition >= 0) & (bits == bits[first] | bits[addition]) & (phrases.faults < 2)
    is_joined &= shares >= np.where(np.bitwise_count(bits) <= 3, *constants.JOINED_SHARES) * shares[addition]
    joined = choose(is_joined, scores * phrases.widths)
    firsts, is_pair = np.where(joined >= 0, joined, firsts), (additions >= 0) & (joined < 0)
    # If the best addition is no noun phrase, the next best is seldom worth showing.
    is_pair &= phrases.faults[additions] < constants.SECOND_PHRASE_FAULTS
    seconds = np.where(is_pair, additions, choose(bits & bits[firsts[groups]] == 0))

    # A proper name that stands before the other phrase in most posts is their subject, so it comes first.
    is_swapped = is_pair & is_proper[seconds] & ~tokens.is_hashtag[phrases.firsts[firsts]]
    is_swapped &= (shares[firsts] + shares[seconds] > 1) & (phrases.places[seconds] < phrases.places[firsts])
    return np.where(is_swapped, seconds, firsts), np.where(is_swapped, firsts, seconds), is_pair


def _lack_key_word(phrases: Phrases, words: GroupWords) -> Flags:
    """Tell which phrases lack a word that most of their group has, and that clearly outweighs the others."""
    is_leading = words.weights >= constants.KEY_WORD_LEAD
    is_key = is_leading & (np.bincount(words.groups, is_leading)[words.groups] == 1)
    has_key_word = np.isin(phrases.groups, words.groups[is_key & (words.shares >= constants.MAJORITY)])
    return has_key_word & (phrases.word_bits % 2 == 0)  # the lowest bit stands for the heaviest word


def _may_follow(tokens: Tokens, phrases: Phrases, first: Places, is_proper: Flags) -> Flags:
    """Tell which phrases could be added to their group's first, which `first` gives for each."""
    bits, lengths = phrases.word_bits, np.bitwise_count(phrases.word_bits)
    is_after_lone_word = lengths[first] == 1
    leniency = np.where(is_after_lone_word, constants.LONE_WORD_LENIENCY, 1)
    may_follow: Flags = (
        (bits & bits[first] == 0)
        & (phrases.scores >= leniency * constants.SECOND_PHRASE_SCORE * phrases.scores[first])
        & (phrases.shares >= leniency * constants.SECOND_PHRASE_SHARE * phrases.shares[first])
        & (is_after_lone_word | (lengths > 1) | ~tokens.is_lower_case[phrases.firsts])
        & ~(tokens.is_hashtag | tokens.is_cue(Cue.VAGUE))[phrases.firsts]
        & (is_proper | ~tokens.is_hashtag[phrases.firsts[first]])  # only a name explains a hashtag
        & (lengths + lengths[first] <= constants.MAX_PAIR_WORDS)
        & (phrases.widths + phrases.widths[first] <= constants.MAX_NAME_WIDTH)
    )
    return may_follow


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
