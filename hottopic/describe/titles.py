"""A title for each topic: a sentence from its posts that is true of most of them, if there is one."""

import re

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.describe import constants
from hottopic.describe.cues import list_cues
from hottopic.describe.sampling import Sample
from hottopic.describe.sentences import find_sentences, measure_width
from hottopic.describe.tokens import BREAK, Tokens, read_tokens
from hottopic.describe.words import GroupWords
from hottopic.matrices.groups import choose_best, list_rows, number_within

_FAULT = re.compile(r"[@?!？！\\]|#.*#| - ")


def choose_titles(
    texts: list[str], read: Sample, sample: Sample, words: GroupWords, names: list[str]
) -> tuple[list[str], list[int | None]]:
    """Return each topic's title and the post that it quotes. With no sentence to quote, the name serves.

    Args:
        texts: The text of each post of `read`.
        read: The posts to take sentences from.
        sample: The posts that a title should be true of.
        names: For each topic.
    """
    titles, quoted = names.copy(), list[int | None]([None] * len(names))
    found = [(place, *sentence) for place, text in enumerate(texts) for sentence in find_sentences(text)]
    if not found or not len(words.groups):
        return titles, quoted
    places, sentences, is_marked = (list(column) for column in zip(*found, strict=True))
    sources = read.take(np.array(places))
    tokens = read_tokens(pa.array(sentences), sources.groups, words)
    is_word = tokens.words >= 0
    has_word = csr_array(
        (np.ones(is_word.sum(), bool), (tokens.texts[is_word], tokens.words[is_word])),
        (len(sentences), len(words.groups)),
    ).astype(float)

    lengths = np.diff(has_word.indptr)
    is_leading = number_within(words.groups) < constants.GIST_WORDS
    whole_gist = np.bincount(words.groups, words.weights * is_leading, len(names))[sources.groups]
    gist = (has_word @ (words.weights * is_leading)) / whole_gist.clip(min=1)
    typicality = (has_word @ np.sqrt(words.shares)) / lengths.clip(min=1)
    form = _judge_forms(sentences, np.array(is_marked), tokens)
    scores = gist * typicality * form
    best = choose_best(sources.groups, scores, constants.FINALISTS)
    agreement = _measure_agreement(has_word[best], sample, words)
    best = best[(scores[best] > constants.MIN_TITLE_SCORE) & (agreement >= constants.MIN_AGREEMENT)]

    taken = set(names)
    for place, topic, post in zip(
        best.tolist(), sources.groups[best].tolist(), sources.posts[best].tolist(), strict=True
    ):
        sentence = sentences[place]
        if quoted[topic] is None and (sentence not in taken or sentence == names[topic]):
            taken.add(sentence)
            titles[topic], quoted[topic] = sentence, post
    return titles, quoted


def _judge_forms(sentences: list[str], is_marked: NDArray[np.bool_], tokens: Tokens) -> NDArray[np.float64]:
    """Return up to 1 for the marks of a headline: a fair length, a calm voice, no need of its context."""
    widths = np.array([measure_width(sentence) for sentence in sentences])
    faults = np.array([len(_FAULT.findall(line)) + line[0].islower() + line.isupper() for line in sentences])
    faults += np.bincount(tokens.texts, tokens.is_in(list_cues("personal"))).astype(int).clip(max=2)
    faults += 2 * tokens.is_in(list_cues("continuations"))[np.searchsorted(tokens.texts, range(len(widths)))]
    lengths = np.bincount(tokens.texts, ~tokens.is_in(pa.array([BREAK])) & ~tokens.matches("^#"))
    shortest, longest = constants.IDEAL_TITLE_WIDTHS
    fit = np.minimum(np.where(is_marked, 1, widths / shortest), longest / widths).clip(max=1) ** 0.5
    forms = fit * constants.FAULT_FACTOR**faults * np.where(is_marked, constants.MARKED_FACTOR, 1)
    return np.where(lengths >= constants.MIN_TITLE_WORDS, forms, 0)


def _measure_agreement(has_word: csr_array, sample: Sample, words: GroupWords) -> NDArray[np.float64]:
    """Return, for each sentence, the share of its topic's posts that have a fair part of its words."""
    weighted = has_word.multiply(np.sqrt(words.weights)).tocsr()
    shared = (words.in_posts @ weighted.T).tocsr()
    is_close = shared.data >= constants.AGREEING_SHARE * weighted.sum(axis=1)[shared.indices]
    return np.bincount(shared.indices, is_close * sample.weights[list_rows(shared)], has_word.shape[0])
