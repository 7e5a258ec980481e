"""A title for each topic: a sentence from its posts that is true of most of them, if there is one."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.describe import constants
from hottopic.describe.cues import Cue
from hottopic.describe.names import TAG_JOINT
from hottopic.describe.sampling import Sample
from hottopic.describe.sentences import find_sentences
from hottopic.describe.tokens import BREAK, Tokens, read_tokens
from hottopic.describe.widths import measure_widths
from hottopic.describe.words import GroupWords
from hottopic.matrices.groups import choose_best, list_rows, number_within

_FAULT = r"[!！@#\\]| - |^[a-z]|^[^a-zа-я]*[A-ZА-Я]{4}[^a-zа-я]*$"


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
    lines = pa.array(sentences)
    tokens = read_tokens(
        pa.array([_open_hashtags(sentence) for sentence in sentences]), sources.groups, words
    )
    is_word = (tokens.words >= 0) & ~tokens.is_cue(Cue.VAGUE)
    pairs = np.sort(tokens.texts[is_word] << 32 | tokens.words[is_word])
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    offsets = np.searchsorted(pairs >> 32, np.arange(len(lines) + 1))
    has_word = csr_array((np.ones(len(pairs)), pairs & 0xFFFFFFFF, offsets), (len(lines), len(words.groups)))

    gist = _measure_gist(has_word, sources.groups, words, len(names))
    typicality = _measure_typicality(tokens, words)
    form = _judge_forms(lines, np.array(is_marked), tokens)
    is_later = np.diff(places, prepend=-1) == 0
    scores = gist * typicality * form * np.where(is_later, constants.LATER_SENTENCE_FACTOR, 1)
    best = choose_best(sources.groups, scores, constants.FINALISTS)
    agreement = sample.discount(_measure_agreement(has_word[best], sample, words), sources.groups[best])
    best = best[(scores[best] >= constants.MIN_TITLE_SCORE) & (agreement >= constants.MIN_AGREEMENT)]

    taken = set(names)
    for place, topic, post in zip(
        best.tolist(), sources.groups[best].tolist(), sources.posts[best].tolist(), strict=True
    ):
        sentence = sentences[place]
        if quoted[topic] is None and (sentence not in taken or sentence == names[topic]):
            taken.add(sentence)
            titles[topic], quoted[topic] = sentence, post
    return titles, quoted


def _open_hashtags(sentence: str) -> str:
    return (
        re.sub(r"#(\w+)", lambda tag: TAG_JOINT.sub(" ", tag[1]), sentence) if "#" in sentence else sentence
    )


def _measure_gist(
    has_word: csr_array, topics: NDArray[np.intp], words: GroupWords, topic_count: int
) -> NDArray[np.float64]:
    """Return up to 1 for a sentence that has its topic's heaviest words, and 0 if it has few shared ones."""
    plain = np.flatnonzero(~words.is_hashtag)
    leading = plain[number_within(words.groups[plain]) < constants.GIST_WORDS]
    whole = np.bincount(words.groups[leading], words.weights[leading] ** constants.GIST_POWER, topic_count)[
        topics
    ]
    is_shared = words.shares >= constants.SHARED_WORD_SHARE
    gist: NDArray[np.float64] = (has_word @ words.weights**constants.GIST_POWER / whole.clip(min=1e-9)).clip(
        max=1
    )
    return gist * (has_word @ is_shared >= constants.MIN_SHARED_WORDS)


def _measure_typicality(tokens: Tokens, words: GroupWords) -> NDArray[np.float64]:
    """Return 1 for a sentence of widely shared words, and less for each word that few other posts have.

    Such words carry one author's opinion or one case among many. Names and numbers do so most.
    """
    shortfalls = (1 - np.sqrt(words.shares / constants.WIDE_SHARE)).clip(min=0)
    is_first = np.diff(tokens.texts, prepend=-1) > 0
    is_specific = tokens.is_number | tokens.is_capitalised & ~is_first
    costs = np.append(shortfalls, 0)[tokens.words] * np.where(
        is_specific, constants.SPECIFIC_COST, constants.WORD_COST
    )
    has_no_term = (
        tokens.is_number & (tokens.words < 0) & tokens.spread(pc.greater(pc.utf8_length(tokens.distinct), 2))
    )
    costs[has_no_term] = constants.WORD_COST
    costs += constants.FILLER_COST * np.append(words.weights < 0.05, False)[tokens.words]
    return np.exp(-np.bincount(tokens.texts, costs))


def _judge_forms(lines: pa.Array, is_marked: NDArray[np.bool_], tokens: Tokens) -> NDArray[np.float64]:
    """Return a factor for the marks of a headline: a fair length, a calm voice, no need of its context."""
    faults = pc.count_substring_regex(lines, _FAULT).to_numpy() + 3 * pc.match_substring_regex(
        lines, "[?？]"
    ).to_numpy(False)
    faults = faults + np.bincount(tokens.texts, tokens.is_cue(Cue.PERSONAL)).clip(max=2) * 1.5
    widths, (shortest, longest) = measure_widths(lines), constants.IDEAL_TITLE_WIDTHS
    fit = np.minimum(np.where(is_marked, 1, widths / shortest), longest / widths).clip(max=1) ** 0.5
    forms = fit * constants.FAULT_FACTOR**faults * np.where(is_marked, constants.MARKED_FACTOR, 1)

    is_plain = tokens.spread(pc.not_equal(tokens.distinct, BREAK))
    is_sentence = np.bincount(tokens.texts, is_plain) >= np.where(is_marked, 2, constants.MIN_TITLE_WORDS)
    has_prose = pc.match_substring_regex(lines, r"(?:^| )[^#@ ]").to_numpy(False)
    is_continuation = tokens.is_cue(Cue.CONTINUATION)[np.diff(tokens.texts, prepend=-1) > 0]
    return np.where(
        is_sentence & ~is_continuation & (widths <= constants.MAX_TITLE_WIDTH) & (is_marked | has_prose),
        forms,
        0,
    )


def _measure_agreement(has_word: csr_array, sample: Sample, words: GroupWords) -> NDArray[np.float64]:
    """Return, for each sentence, the share of its topic's posts that have a fair part of its words."""
    weighted = has_word.multiply(np.sqrt(words.weights)).tocsr()
    shared = (words.in_posts @ weighted.T).tocsr()
    # No word weighs more than 1, so one word alone is never enough.
    is_close = (
        shared.data > np.maximum(constants.AGREEING_SHARE * weighted.sum(axis=1), 1.001)[shared.indices]
    )
    return np.bincount(shared.indices, is_close * sample.weights[list_rows(shared)], has_word.shape[0])
