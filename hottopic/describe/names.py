"""A name for each group: its best phrase, and a second one where that adds much or tells two groups apart."""

import re
from collections.abc import Iterator
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.describe.constants import MAX_NAME_WIDTH, SECOND_PHRASE_SCORE
from hottopic.describe.phrases import Phrases, score_phrases
from hottopic.describe.sampling import Sample
from hottopic.describe.sentences import measure_width
from hottopic.describe.tokens import Tokens, read_tokens
from hottopic.describe.words import GroupWords
from hottopic.matrices.groups import choose_best
from hottopic.preprocess.cleaning import UNSPACED

UNTITLED = "Untitled"
PHRASES_PER_GROUP = 3

_ELIDED_ARTICLE = r"^[dlDL]['’]|['’]s$"
_CAMEL_CASE_TAG = re.compile(r"#(?:[A-Z][a-zà-ÿ]+|[A-Z]{2,}|\d+)+")
_TAG_JOINT = re.compile(r"(?<=[a-zà-ÿ])(?=[A-Z\d])|(?<=[A-Z\d])(?=[A-Z][a-zà-ÿ]{2})")


def choose_names(
    texts: pa.Array, read: Sample, words: GroupWords, keywords: pa.ListArray, topic_of_group: NDArray[np.intp]
) -> list[str]:
    """Return a name for each group. No two topics share one, nor a topic and its sides.

    Args:
        texts: The text of each post of `read`.
        read: The posts to take phrases from.
        keywords: For each group. They name a group that has no phrase.
        topic_of_group: For a topic itself, and for a side its topic. Earlier groups choose first.
    """
    options: list[list[tuple[str, float]]] = [[] for _ in topic_of_group]
    if len(read.posts) and len(words.groups):
        tokens = read_tokens(texts, read.groups, words)
        phrases = score_phrases(tokens, read.weights, words)
        best = _choose_disjoint(phrases, len(topic_of_group))
        spelled = _spell(tokens, phrases.firsts[best], phrases.lasts[best])
        for group, text, score in zip(
            phrases.groups[best].tolist(), spelled, phrases.scores[best].tolist(), strict=True
        ):
            if measure_width(text) <= MAX_NAME_WIDTH:
                options[group].append((_open_hashtag(text), score))

    names: list[str] = []
    taken: set[tuple[int, frozenset[str]]] = set()
    for group, topic in enumerate(topic_of_group.tolist()):
        scope = -1 if topic == group else topic
        for parts in _propose(options[group], keywords, group):
            if (key := (scope, frozenset(map(str.lower, parts)))) not in taken:
                taken |= {key, (topic, key[1])}
                names.append(_capitalise(", ".join(parts)))
                break
    return names


def _choose_disjoint(phrases: Phrases, groups: int) -> NDArray[np.intp]:
    """Return each group's best phrase, then the best that shares no word with it, and so on."""
    left, chosen = np.arange(len(phrases.groups)), []
    for _ in range(PHRASES_PER_GROUP):
        chosen.append(left[choose_best(phrases.groups[left], phrases.scores[left], 1)])
        used = np.zeros(groups, np.int64)
        used[phrases.groups[chosen[-1]]] = phrases.word_bits[chosen[-1]]
        left = left[phrases.word_bits[left] & used[phrases.groups[left]] == 0]
    return np.concatenate(chosen)


def _spell(tokens: Tokens, firsts: NDArray[np.intp], lasts: NDArray[np.intp]) -> list[str]:
    offsets = np.append(0, np.cumsum(lasts + 1 - firsts))
    places = np.arange(offsets[-1]) + np.repeat(firsts - offsets[:-1], np.diff(offsets))
    is_unspaced = tokens.matches(f"[{UNSPACED}]")
    gaps = pc.if_else(is_unspaced[places] | is_unspaced[places + 1], "", " ")
    written = pc.binary_join_element_wise(tokens.written.dictionary.take(tokens.kinds[places]), gaps, "")
    joined = pc.binary_join(pa.ListArray.from_arrays(offsets.astype(np.int32), written), "")
    spelled: list[str] = pc.replace_substring_regex(
        pc.utf8_rtrim(joined, " "), _ELIDED_ARTICLE, ""
    ).to_pylist()
    return spelled


def _open_hashtag(phrase: str) -> str:
    return _TAG_JOINT.sub(" ", phrase[1:]) if _CAMEL_CASE_TAG.fullmatch(phrase) else phrase


def _propose(phrases: list[tuple[str, float]], keywords: pa.ListArray, group: int) -> Iterator[list[str]]:
    """Yield the parts of a name, the best name first and without end."""
    parts = []
    if phrases:
        (first, best_score), *others = phrases
        parts = [first]
        fitting = [
            (other, score)
            for other, score in others
            if measure_width(first + other) + 2 <= MAX_NAME_WIDTH and not _repeats(other, first)
        ]
        if not fitting or fitting[0][1] < SECOND_PHRASE_SCORE * best_score:
            yield parts
        yield from ([first, other] for other, _ in fitting)
        yield parts
    words = [word for word in keywords[group].as_py() if measure_width(word) < MAX_NAME_WIDTH / 2]
    parts = parts or words[:1] or [UNTITLED]
    yield from ([*parts, word] for word in words if not _repeats(word, parts[0]))
    yield parts
    yield [f"{parts[0]} ({group + 1})"]
    yield from ([f"{parts[0]} ({number})"] for number in count(2))


def _repeats(one: str, other: str) -> bool:
    one, other = (text.lower().replace(" ", "").strip("#") for text in (one, other))
    return one in other or other in one


def _capitalise(name: str) -> str:
    """A first word with a capital inside, such as iPhone, stays as it is."""
    return name[0].upper() + name[1:] if name.partition(" ")[0].islower() else name
