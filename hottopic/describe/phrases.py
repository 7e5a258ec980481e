"""The phrases that could name each group, and how good a label each one is."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.describe import constants
from hottopic.describe.cues import Cue
from hottopic.describe.tokens import Tokens
from hottopic.describe.words import GroupWords, fold
from hottopic.matrices.groups import number_within

Floats = NDArray[np.float64]
Places = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Endings that suit no first word of a label (Russian oblique cases), and no last word (verbs, possessives).
_BAD_FIRST_ENDING = r"(?:ом|ем|ой|ого|ых|их|ым|ов|ев|ам|ах|ми|ую|[^иыо]е|[^ь]ю|у)$"
_BAD_LAST_ENDING = r"(?:[аеиыя]л[аио]?|[аеяу][ею]т|ся|сь|[аеи]ть|ой|ую|ых|ого|['’]s|^[Ss]a(?:ys|id))$"


@dataclass(frozen=True)
class Phrases:
    """Each array has an entry per distinct phrase of a group."""

    groups: Places
    scores: Floats
    shares: Floats  # of the group's posts that have the phrase
    word_bits: NDArray[np.int64]  # bit i is the group's i-th heaviest word
    widths: NDArray[np.int32]
    firsts: Places  # the first and the last token of the place where it is best spelled
    lasts: Places


@dataclass(frozen=True)
class _Runs:
    """Stretches of tokens that could be a name. Each array has an entry per run."""

    firsts: Places
    lasts: Places
    word_bits: NDArray[np.int64]
    least_shares: Floats  # that of the run's least shared word

    def add_up(self, values: NDArray) -> NDArray:
        """Return each run's sum of a value that is given for each token."""
        sums: NDArray = np.concatenate([[0], values.cumsum()])
        return sums[self.lasts + 1] - sums[self.firsts]


def score_phrases(tokens: Tokens, text_weights: Floats, words: GroupWords) -> Phrases:
    """Score each phrase as the weights of its words, times how often they stand together, times its form.

    Parameters
    ----------
    text_weights : the share of its group that each text stands for.
    """
    is_word = (tokens.words >= 0) & (tokens.is_capitalised | ~tokens.is_cue(Cue.DETERMINER | Cue.LINK))
    runs = _find_runs(tokens, is_word, words)
    texts, groups = tokens.texts[runs.firsts], tokens.groups[runs.firsts]
    letters = _hash_letters(tokens.distinct)[tokens.kinds]
    _, phrase = np.unique(groups << 40 | runs.add_up(letters), return_inverse=True)
    pairs = np.sort(phrase << 32 | texts)
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    shares = np.bincount(pairs >> 32, text_weights[pairs & 0xFFFFFFFF])
    is_one_off = (np.bincount(pairs >> 32) == 1) & (shares < constants.ONE_OFF_SHARE)

    # A hashtag adds to the share of the phrase that it spells, but words with spaces are what is shown.
    votes = text_weights[texts] * np.where(tokens.is_hashtag[runs.firsts], 1e-6, 1)
    usual_letters = _hash_letters(words.spellings.dictionary)[words.spellings.indices.to_numpy()]
    unusual = runs.add_up(is_word & (letters != usual_letters[tokens.words]))
    forms = _judge_forms(tokens, runs, is_word, words) * constants.UNUSUAL_FORM_FACTOR**unusual
    forms = np.bincount(phrase, votes * forms) / np.bincount(phrase, votes)
    is_negated = tokens.is_cue(Cue.NEGATION)[runs.firsts - 1]
    is_mostly_negated = np.bincount(phrase, votes * (is_negated - 0.5)) > 0
    best = _choose_spellings(tokens, runs, phrase, votes * (is_negated == is_mostly_negated[phrase]))

    shares = np.minimum(shares, runs.least_shares[best])
    densities = words.weights * words.shares ** (constants.SHARE_POWER - constants.COHESION_POWER)
    values = runs.add_up(np.rint(densities * 1e6).astype(np.int64)[tokens.words] * is_word)[best] / 1e6
    scores = values * shares**constants.COHESION_POWER * forms
    scores[is_one_off] *= constants.ONE_OFF_FACTOR
    widths = runs.add_up(tokens.widths + 1)[best]
    scores[widths > constants.MAX_NAME_WIDTH] = 0
    firsts = runs.firsts[best] - is_negated[best]
    return Phrases(groups[best], scores, shares, runs.word_bits[best], widths, firsts, runs.lasts[best])


def _find_runs(tokens: Tokens, is_word: Flags, words: GroupWords) -> _Runs:
    """Find the runs of a group's words, with up to two linking words between them, that have a heavy word."""
    places = np.flatnonzero(is_word)
    word, is_tag = tokens.words[places], tokens.is_hashtag[places]
    obstacles = np.cumsum(~(is_word | tokens.is_cue(Cue.LINK) | tokens.is_unspaced))[places]
    is_joined = np.append(
        (np.diff(obstacles) == 0) & (np.diff(places) <= 3) & ~is_tag[1:] & ~is_tag[:-1], False
    )
    bits, shares = 1 << number_within(words.groups)[word].clip(max=62), words.shares[word]
    is_heavy = words.weights[word] >= constants.MIN_NAME_WEIGHT

    starts = ends = np.arange(len(places))
    has_heavy, held, least, found = is_heavy, bits, shares, []
    for _ in constants.LENGTH_FACTORS:
        found.append([column[has_heavy] for column in (places[starts], places[ends], held, least)])
        longer = np.flatnonzero(is_joined[ends])
        longer = longer[held[longer] & bits[ends[longer] + 1] == 0]  # a name has no word twice
        starts, ends = starts[longer], ends[longer] + 1
        has_heavy, held = has_heavy[longer] | is_heavy[ends], held[longer] | bits[ends]
        least = np.minimum(least[longer], shares[ends])
    return _Runs(*map(np.concatenate, zip(*found, strict=True)))


def _judge_forms(tokens: Tokens, runs: _Runs, is_word: Flags, words: GroupWords) -> Floats:
    """Return a factor for each run, which is highest if its neighbours show it to be a whole noun phrase."""
    firsts, lasts = runs.firsts, runs.lasts
    # In a text that capitalises every word, a capital marks no name.
    has_small_letters = np.bincount(tokens.texts, is_word * (tokens.is_lower_case * 3 - 1)) > 0
    is_capitalised = tokens.is_capitalised & has_small_letters[tokens.texts]
    is_determiner = tokens.is_cue(Cue.DETERMINER)
    is_verb = _shift(tokens.is_cue(Cue.BEFORE_VERB), 1) & ~tokens.is_cue(Cue.LINK) | _shift(is_determiner, -1)
    is_common = tokens.is_lower_case | tokens.is_capitalised & ~words.is_proper[tokens.words]
    is_verb &= is_word & is_common
    # To end where the next word is of the same case is to cut a name or a compound in two.
    is_cut = is_word & _shift(is_word, -1) & (is_capitalised == _shift(is_capitalised, -1))
    cuts = np.where(is_cut, np.where(is_capitalised, constants.CUT_NAME_FACTOR, constants.CUT_FACTOR), 1)
    cuts[tokens.is_unspaced & _shift(tokens.is_unspaced, -1)] = constants.CUT_NAME_FACTOR

    is_noun = (is_determiner | tokens.is_cue(Cue.PREPOSITION))[firsts - 1]
    is_proper = (is_capitalised & ~is_common)[firsts] & is_capitalised[lasts]
    is_bad_first, is_bad_last = (
        tokens.spread(pc.match_substring_regex(tokens.distinct, ending))
        for ending in (_BAD_FIRST_ENDING, _BAD_LAST_ENDING)
    )
    is_vague = tokens.is_cue(Cue.VAGUE) & (is_common | ~is_capitalised)
    is_bad_first, is_bad_last = is_bad_first | is_vague, is_bad_last | is_vague
    is_bare_number = tokens.is_number[lasts] & ((firsts == lasts) | tokens.is_lower_case[lasts - 1])
    faults = (
        (runs.add_up(is_verb) > 0) * (1 + (firsts == lasts))
        + is_bad_first[firsts]
        + is_bad_last[lasts]
        + 2 * is_bare_number
    )

    lengths = np.bitwise_count(runs.word_bits)
    forms: Floats = np.array(constants.LENGTH_FACTORS)[lengths - 1] * cuts[firsts - 1] * cuts[lasts]
    forms *= constants.NOUN_FACTOR ** (is_noun * 1 + is_proper) * constants.NOT_NOUN_FACTOR**faults
    forms *= constants.LINK_FACTOR ** (lasts + 1 - firsts - lengths)
    # A Chinese or Japanese hashtag is a phrase as it stands, with about two characters to a word.
    is_tag, widths = tokens.is_hashtag[firsts], tokens.widths[firsts]
    is_phrase = widths > 1.5 * tokens.spread(pc.utf8_length(tokens.distinct))[firsts]
    forms[is_tag] = np.where(
        is_phrase, np.minimum(widths / 4, constants.MAX_CHINESE_HASHTAG_FACTOR), constants.HASHTAG_FACTOR
    )[is_tag]
    is_digits = tokens.spread(pc.utf8_is_digit(tokens.distinct))
    return forms * (runs.add_up(is_word & ~is_digits) > 0)


def _choose_spellings(tokens: Tokens, runs: _Runs, phrase: Places, votes: Floats) -> Places:
    """Return, for each phrase, a run that spells it in the most usual way."""
    marks = np.random.default_rng(0).integers(1 << 28, size=len(tokens.distinct))
    _, spelling = np.unique(phrase << 32 | runs.add_up(marks[tokens.kinds]), return_inverse=True)
    # Capitals that open a sentence or fill a headline say little of how a phrase is spelled.
    is_in_prose = tokens.is_lower_case[runs.firsts - 1] | tokens.is_lower_case[runs.lasts + 1]
    votes = votes * np.where(tokens.is_capitalised[runs.firsts] & ~is_in_prose, 0.3, 1)
    votes /= 1 + runs.add_up(tokens.spread(pc.utf8_is_upper(tokens.distinct))) ** 2
    return find_best(phrase, np.bincount(spelling, votes)[spelling] * (votes > 0))


def find_best(groups: Places, scores: Floats) -> Places:
    """Return the place of the highest score of each group that has one. Of equals the first wins."""
    highest = np.full(groups.max(initial=-1) + 1, -np.inf)
    np.maximum.at(highest, groups, scores)
    winners = np.flatnonzero(scores == highest[groups])
    firsts = np.full(len(highest), len(groups))
    np.minimum.at(firsts, groups[winners], winners)
    return firsts[firsts < len(groups)]


def _shift(flags: Flags, steps: int) -> Flags:
    return np.concatenate([flags[-steps:], flags[:-steps]])


def _hash_letters(words: pa.Array) -> NDArray[np.int64]:
    """Return a sum over each word's letters, so that a phrase has one sum however it is spaced or ordered.

    "Election Day" then counts with #ElectionDay, and "delayed flight" with "flights delayed".
    """
    marks = np.random.default_rng(1).integers(1 << 28, size=256)
    marks[list(b"s#-.'")] = 0
    encoded = fold(words).cast(pa.binary())
    offsets = np.append(0, pc.binary_length(encoded).to_numpy().cumsum())
    letters = np.frombuffer(encoded.buffers()[2], np.uint8)[: offsets[-1]]
    return np.diff(np.append(0, marks[letters].cumsum())[offsets])
