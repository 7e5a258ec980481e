"""The phrases that could name each group, and how good a label each one is."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.describe import constants
from hottopic.describe.cues import list_cues
from hottopic.describe.tokens import Tokens
from hottopic.describe.words import GroupWords
from hottopic.matrices.groups import choose_best, number_within
from hottopic.preprocess.cleaning import UNSPACED

Floats = NDArray[np.float64]
Places = NDArray[np.intp]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Phrases:
    """Each array has an entry per distinct phrase of a group."""

    groups: Places
    scores: Floats
    word_bits: NDArray[np.int64]  # a bit for each word, so two phrases of a group overlap if these do
    firsts: Places  # the first and the last token of the place where it is best spelled
    lasts: Places


def score_phrases(tokens: Tokens, text_weights: Floats, words: GroupWords) -> Phrases:
    """Score every run of a group's words as: their weights x how often they stand together x its form."""
    weights = np.append(words.weights, 0)[tokens.words]
    is_word = (tokens.words >= 0) & ~tokens.is_in(list_cues("determiners"))
    is_link = tokens.is_in(list_cues("links"))
    is_tag = tokens.matches("^#")
    is_word &= ~is_link
    bits = np.append(1 << number_within(words.groups).clip(max=62), 0)[tokens.words]
    firsts, lasts, word_bits = _find_runs(is_word, is_link, is_tag, weights, bits)

    def add_up(values: NDArray) -> NDArray:
        sums = np.append(0, values.cumsum())
        return sums[lasts + 1] - sums[firsts]

    # The share of the texts that have each word, which a phrase's own share is measured against.
    word_shares = _add_once_per_text(tokens.words[is_word], tokens.texts[is_word], text_weights)
    densities = np.zeros(len(weights))
    densities[is_word] = weights[is_word] / word_shares[tokens.words[is_word]] ** constants.COHESION_POWER
    lengths = add_up(is_word)
    values = add_up(densities) * np.array(constants.LENGTH_FACTORS)[lengths - 1]

    identities = add_up(_hash_letters(tokens.written.dictionary)[tokens.kinds]) + tokens.groups[firsts]
    _, phrase = np.unique(identities, return_inverse=True)
    texts = tokens.texts[firsts]
    shares = _add_once_per_text(phrase, texts, text_weights)
    is_capital = tokens.matches(r"^\p{Lu}")
    forms = _judge_forms(tokens, firsts, lasts, is_word, is_capital)
    forms[is_tag[firsts]] = constants.HASHTAG_FACTOR

    # A hashtag adds to the share of the phrase that it spells, but words with spaces are what is shown.
    is_shouted = tokens.matches(r"^\p{Lu}{4,}$")
    votes = text_weights[texts] * np.where(is_tag[firsts], 1e-6, 1) / (1 + 3 * add_up(is_shouted))
    mean_values = np.bincount(phrase, votes * values * forms) / np.bincount(phrase, votes)
    marks = np.random.default_rng(0).integers(1 << 40, size=len(tokens.written.dictionary))
    _, spelling = np.unique(add_up(marks[tokens.kinds]) + phrase, return_inverse=True)
    # Capitals that open a sentence or fill a headline say nothing of how a phrase is spelled.
    is_in_prose = tokens.matches(r"^\p{Ll}")
    votes *= np.where(is_capital[firsts] & ~is_in_prose[firsts - 1] & ~is_in_prose[lasts + 1], 0.3, 1)
    best = choose_best(phrase, np.bincount(spelling, votes)[spelling], 1)

    scores = mean_values * shares**constants.COHESION_POWER
    return Phrases(tokens.groups[firsts[best]], scores, word_bits[best], firsts[best], lasts[best])


def _find_runs(
    is_word: Flags, is_link: Flags, is_tag: Flags, weights: Floats, bits: NDArray[np.int64]
) -> tuple[Places, Places, NDArray[np.int64]]:
    """Return the first token, the last token and the bits of each run of words that has a heavy one."""
    places = np.flatnonzero(is_word)
    obstacles = np.cumsum(~(is_word | is_link))[places]
    is_joined = (
        (np.diff(obstacles) == 0) & (np.diff(places) <= 3) & ~is_tag[places[1:]] & ~is_tag[places[:-1]]
    )
    is_joined = np.append(is_joined, False)
    is_heavy, bits = weights[places] >= constants.MIN_KEYWORD_WEIGHT, bits[places]
    starts = ends = np.arange(len(places))
    has_heavy, held, runs = is_heavy, bits, []
    for _ in constants.LENGTH_FACTORS:
        runs.append((places[starts[has_heavy]], places[ends[has_heavy]], held[has_heavy]))
        longer = np.flatnonzero(is_joined[ends])
        longer = longer[held[longer] & bits[ends[longer] + 1] == 0]  # a name has no word twice
        starts, ends = starts[longer], ends[longer] + 1
        has_heavy, held = has_heavy[longer] | is_heavy[ends], held[longer] | bits[ends]
    firsts, lasts, word_bits = map(np.concatenate, zip(*runs, strict=True))
    return firsts, lasts, word_bits


def _judge_forms(
    tokens: Tokens, firsts: Places, lasts: Places, is_word: NDArray[np.bool_], is_capital: NDArray[np.bool_]
) -> Floats:
    """Return a factor for each run, which is highest if its neighbours show it to be a whole noun phrase."""
    is_determiner = tokens.is_in(list_cues("determiners"))
    is_unspaced = tokens.matches(f"[{UNSPACED}]")
    is_number = tokens.matches(r"^[$€£]?\d[^\pL]*$")
    opening = np.ones(len(is_word))  # for a phrase that begins at each token
    opening[np.roll(is_determiner | tokens.is_in(list_cues("prepositions")), 1)] = constants.NOUN_FACTOR
    opening[np.roll(tokens.is_in(list_cues("before_verbs")), 1) & ~is_capital] = constants.VERB_FACTOR
    closing = np.ones(len(is_word))
    closing[np.roll(is_determiner, -1) & ~is_capital] = constants.VERB_FACTOR
    closing[is_number & ~np.roll(is_capital, 1)] *= constants.VERB_FACTOR
    closing[tokens.matches(r"['’]s$")] *= constants.VERB_FACTOR

    # To end where the next word is of the same case is to cut a name or a compound in two.
    is_cut = is_word & np.roll(is_word, -1) & (is_capital == np.roll(is_capital, -1))
    cuts = np.where(is_cut, np.where(is_capital, constants.CUT_NAME_FACTOR, constants.CUT_FACTOR), 1)
    forms = opening[firsts] * cuts[firsts - 1] * closing[lasts] * cuts[lasts]
    is_proper = is_capital[firsts] & is_capital[lasts]
    forms[is_proper] *= constants.NOUN_FACTOR
    forms[is_number[firsts] & is_number[lasts]] *= constants.VERB_FACTOR
    forms[is_capital[firsts] & ~is_capital[lasts] & ~is_unspaced[lasts]] *= constants.CUT_FACTOR
    return forms


def _add_once_per_text(items: Places, texts: Places, text_weights: Floats) -> Floats:
    """Return, for each item, the weight of the texts that it occurs in."""
    pairs = np.sort(items << 32 | texts)
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    return np.bincount(pairs >> 32, text_weights[pairs & 0xFFFFFFFF])


def _hash_letters(words: pa.Array) -> NDArray[np.int64]:
    """Return a sum over each word's letters, so that a phrase has one sum however it is spaced or ordered.

    "Election Day" then counts with #ElectionDay, and "delayed flight" with "flights delayed".
    """
    marks = np.random.default_rng(1).integers(1 << 40, size=256)
    marks[list(b"s#-.'")] = 0
    encoded = pc.utf8_lower(words).cast(pa.binary())
    offsets = np.append(0, pc.binary_length(encoded).to_numpy().cumsum())
    letters = np.frombuffer(encoded.buffers()[2], np.uint8)[: offsets[-1]]
    return np.diff(np.append(0, marks[letters].cumsum())[offsets])
