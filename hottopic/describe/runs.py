"""The stretches of tokens that could be a name, and how much each looks like a noun phrase."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.describe import constants
from hottopic.describe.tokens import Tokens
from hottopic.describe.words import GroupWords
from hottopic.matrices.arrays import Flags, Floats, Places
from hottopic.matrices.groups import number_within
from hottopic.preprocess.cues import Cue

# Endings that suit no first word of a label (Russian oblique cases) and no last word (Russian verbs and
# adjectives, English possessives). An English adverb suits neither end.
_ADVERB = r"(?:ful|..al|ent|ous|ive|ab|ed|ing|ate|est|ct|ain)ly$"
_BAD_FIRST_ENDING = r"(?:ом|ем|ой|ого|ых|их|ым|ов|ев|ам|ах|ми|ую|[^иыо]е|[^ь]ю|у)$"
_BAD_LAST_ENDING = r"(?:[аеиыя]л[аио]?|[аеяу][ею]т|ся|сь|[аеи]ть|ой|ую|ых|ого|['’]s)$"


@dataclass(frozen=True)
class Runs:
    """Each array has an entry per run."""

    firsts: Places  # its first and its last token
    lasts: Places
    word_bits: NDArray[np.int64]  # bit i is set if it has its group's i-th heaviest word
    least_shares: Floats  # the share of its least shared word

    def add_up(self, values: NDArray) -> NDArray:
        """Return each run's sum of a value that is given for each token."""
        sums: NDArray = np.concatenate([[0], values.cumsum()])
        return sums[self.lasts + 1] - sums[self.firsts]


def find_runs(tokens: Tokens, words: GroupWords) -> Runs:
    """Find the runs of a group's words, with up to two linking words between them, that have a heavy word."""
    places = np.flatnonzero(tokens.is_word)
    word, is_tag = tokens.words[places], tokens.is_hashtag[places]
    # Any Chinese or Thai function word may link, since no space tells where a phrase ends.
    obstacles = np.cumsum(~(tokens.is_word | tokens.is_cue(Cue.LINK) | tokens.is_unspaced))[places]
    is_near = (np.diff(obstacles) == 0) & (np.diff(places) <= 3)
    goes_on = np.append(is_near & ~is_tag[1:] & ~is_tag[:-1], False)
    bits, shares = 1 << number_within(words.groups)[word].clip(max=62), words.shares[word]
    is_heavy = words.weights[word] >= constants.MIN_NAME_WEIGHT

    starts = ends = np.arange(len(places))
    has_heavy, held, least, found = is_heavy, bits, shares, []
    for _ in constants.LENGTH_FACTORS:
        found.append([column[has_heavy] for column in (places[starts], places[ends], held, least)])
        longer = np.flatnonzero(goes_on[ends])
        longer = longer[held[longer] & bits[ends[longer] + 1] == 0]  # a name has no word twice
        starts, ends = starts[longer], ends[longer] + 1
        has_heavy, held = has_heavy[longer] | is_heavy[ends], held[longer] | bits[ends]
        least = np.minimum(least[longer], shares[ends])
    return Runs(*map(np.concatenate, zip(*found, strict=True)))


def judge_forms(tokens: Tokens, runs: Runs, words: GroupWords) -> tuple[Floats, Floats]:
    """Return each run's factor, highest for a whole noun phrase of two or three words, and its faults."""
    firsts, lasts = runs.firsts, runs.lasts
    # In a text that capitalises most words, a capital marks no name.
    is_prose = np.bincount(tokens.texts, tokens.is_word * (tokens.is_lower_case * 3 - 1)) > 0
    is_capitalised = tokens.is_capitalised & is_prose[tokens.texts]
    is_common = tokens.is_lower_case | tokens.is_capitalised & ~words.is_proper[tokens.words]
    is_noun = tokens.is_cue(Cue.DETERMINER | Cue.PREPOSITION)[firsts - 1]
    is_proper = (is_capitalised & ~is_common)[firsts] & is_capitalised[lasts]
    is_listed_verb = _find_listed_verbs(tokens)
    faults = _count_faults(tokens, runs, is_common, is_capitalised)
    faults += 2 * (runs.add_up(is_listed_verb) > 0)

    # To end where the next word is of the same case is to cut a compound or a name in two.
    is_part = tokens.is_word & ~is_listed_verb
    is_cut = is_part & _shift(is_part, -1) & (is_capitalised == _shift(is_capitalised, -1))
    cuts = np.where(is_cut, np.where(is_capitalised, constants.CUT_NAME_FACTOR, constants.CUT_FACTOR), 1)
    cuts[tokens.is_unspaced & _shift(tokens.is_unspaced, -1)] = constants.CUT_NAME_FACTOR

    lengths = np.bitwise_count(runs.word_bits)
    forms: Floats = np.array(constants.LENGTH_FACTORS)[lengths - 1] * cuts[firsts - 1] * cuts[lasts]
    forms *= constants.NOUN_FACTOR ** (is_noun * 1 + is_proper) * constants.NOT_NOUN_FACTOR**faults
    is_subject = is_listed_verb[lasts + 1] & tokens.is_capitalised[firsts] & ~tokens.is_word[firsts - 1]
    forms *= np.where(is_subject, constants.SUBJECT_FACTOR, 1)
    forms *= constants.LINK_FACTOR ** (lasts + 1 - firsts - lengths)
    forms = np.where(tokens.is_hashtag[firsts], _judge_hashtags(tokens)[firsts], forms)
    # Posts that waited 20, 40 or 45 minutes are not about "45 minutes".
    is_one_case = tokens.is_number[firsts] & (words.shares[tokens.words[firsts]] < constants.MAJORITY)
    has_letters = runs.add_up(tokens.is_word & ~tokens.spread(pc.utf8_is_digit(tokens.distinct))) > 0
    return forms * (has_letters & ~is_one_case & (runs.add_up(tokens.is_cue(Cue.RUDE)) == 0)), faults


def _count_faults(tokens: Tokens, runs: Runs, is_common: Flags, is_capitalised: Flags) -> Floats:
    """Count the signs that each run is no noun phrase: a verb, a vague or inflected end, a stray number."""
    firsts, lasts = runs.firsts, runs.lasts
    is_verb = _shift(tokens.is_cue(Cue.BEFORE_VERB), 1) | _shift(tokens.is_cue(Cue.DETERMINER), -1)
    has_verb = runs.add_up(is_verb & tokens.is_word & is_common) > 0
    is_in_name = is_capitalised & (~is_common | _shift(is_capitalised, -1))
    is_vague = tokens.is_cue(Cue.VAGUE) & ~is_in_name | tokens.matches(_ADVERB)
    is_bad_first = is_vague | tokens.matches(_BAD_FIRST_ENDING)
    is_bad_last = is_vague | tokens.matches(_BAD_LAST_ENDING) | tokens.is_cue(Cue.ADJECTIVE)
    ends_in_count = tokens.is_number[lasts] & ((firsts == lasts) | tokens.is_lower_case[lasts - 1])
    faults: Floats = has_verb * (1.0 + (firsts == lasts)) + is_bad_first[firsts] + is_bad_last[lasts]
    faults += runs.add_up(is_vague) > is_vague[firsts] * 1 + is_vague[lasts]  # one in the middle
    return faults + 2 * ends_in_count + tokens.is_number[firsts] / 2


def _find_listed_verbs(tokens: Tokens) -> Flags:
    """Tell which tokens are verbs. One that may also be a noun must stand between a subject and an object."""
    opens_object = (
        tokens.is_word | tokens.is_cue(Cue.DETERMINER | Cue.PREPOSITION) | tokens.is_any_of("to", "To")
    )
    is_between = _shift(tokens.is_word, 1) & _shift(opens_object, -1)
    return tokens.is_cue(Cue.VERB) | tokens.is_cue(Cue.VERB_OR_NOUN | Cue.PAST) & is_between


def _judge_hashtags(tokens: Tokens) -> Floats:
    """Count a hashtag as the words in it. One that shows no words, such as #gapol, makes a poor name."""
    characters = tokens.spread(pc.utf8_length(tokens.distinct))
    is_chinese = tokens.widths > 1.5 * characters
    words = tokens.spread(pc.count_substring_regex(tokens.distinct, "[A-Z]")).clip(max=3)
    words *= tokens.matches("[A-Z][a-z]+[A-Z]")
    return np.where(
        is_chinese,
        np.sqrt(characters),
        np.where(words > 1, constants.HASHTAG_WORD_FACTOR * words, constants.HASHTAG_FACTOR),
    )


def _shift(flags: Flags, steps: int) -> Flags:
    """Return for each token the flag of the one before it (1) or after it (-1)."""
    return np.concatenate([flags[-steps:], flags[:-steps]])
