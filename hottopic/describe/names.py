"""A name for each group: its best phrase, and a second one where that adds much or tells two groups apart."""

from collections.abc import Iterator
from itertools import count

import numpy as np
import pyarrow as pa

from hottopic.describe import constants
from hottopic.describe.arrays import Flags, Floats, Places, find_best
from hottopic.describe.cues import Cue
from hottopic.describe.groups import Groups
from hottopic.describe.phrases import Phrases, score_phrases
from hottopic.describe.sampling import Sample
from hottopic.describe.spelling import capitalise, spell_runs
from hottopic.describe.tokens import Tokens
from hottopic.describe.words import GroupWords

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
        firsts, seconds, is_pair = _pair_phrases(tokens, phrases, group_count)
        chosen = np.stack([firsts, seconds])
        found = chosen[chosen >= 0]
        spelled[chosen >= 0] = spell_runs(tokens, phrases.firsts[found], phrases.lasts[found], words)
    return spelled[0].tolist(), spelled[1].tolist(), is_pair.tolist()


def _pair_phrases(tokens: Tokens, phrases: Phrases, group_count: int) -> tuple[Places, Places, Flags]:
    """Return each group's first and second phrase, or -1, and whether the second adds enough to be shown."""
    groups, scores, bits = phrases.groups, phrases.scores, phrases.word_bits

    def choose(is_allowed: Flags, by: Floats = scores) -> Places:
        allowed = np.flatnonzero(is_allowed & (scores > 0))
        winners, chosen = allowed[find_best(groups[allowed], by[allowed])], np.full(group_count, -1)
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
    # "Hours on hold" reads better than "Hours, hold", and than the shorter "Hour hold".
    joined = choose(
        (additions[groups] >= 0) & (bits == bits[first] | bits[additions[groups]]), scores * phrases.widths
    )
    firsts, is_pair = np.where(joined >= 0, joined, firsts), (additions >= 0) & (joined < 0)
    return firsts, np.where(is_pair, additions, choose(bits & bits[firsts[groups]] == 0)), is_pair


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
