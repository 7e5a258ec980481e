"""The phrases that could name each group, and how good a label each one is.

A phrase is all the runs of a group that have the same letters, however they are spaced, ordered or written.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.describe import constants
from hottopic.describe.runs import Runs, find_runs, judge_forms
from hottopic.describe.tokens import SUFFIX, Tokens
from hottopic.describe.words import GroupWords, drop_case_and_accents
from hottopic.matrices.arrays import Floats, Places
from hottopic.matrices.groups import add_by, find_best, list_distinct_pairs, pair_keys
from hottopic.preprocess.cues import Cue


@dataclass(frozen=True)
class Phrases:
    """Each array has an entry per phrase."""

    groups: Places
    scores: Floats  # 0 for one that cannot be a name
    shares: Floats  # of the group's posts that have the phrase
    word_bits: NDArray[np.int64]  # as in Runs
    faults: Floats  # the mean number of signs that it is no noun phrase
    places: Floats  # how many tokens stand before it in a post, on average
    widths: NDArray[np.int32]
    firsts: Places  # the first and the last token of the place where it is best spelled
    lasts: Places


def score_phrases(tokens: Tokens, text_weights: Floats, words: GroupWords) -> Phrases:
    """Score each phrase as the weights of its words, times how often they stand together, times its form.

    Parameters
    ----------
    tokens : those of the texts that are read.
    text_weights : the share of its group that each text stands for.
    words : the words that the tokens were looked up in.
    """
    runs = find_runs(tokens, words)
    texts, groups = tokens.texts[runs.firsts], tokens.groups[runs.firsts]
    letters = _hash_letters(pc.replace_substring_regex(tokens.distinct, SUFFIX, ""))[tokens.kinds]
    _, phrase = np.unique(groups << 40 | runs.add_up(letters), return_inverse=True)
    found, in_text = list_distinct_pairs(phrase, texts)
    shares = add_by(found, text_weights[in_text])
    is_one_off = (np.bincount(found) == 1) & (shares < constants.ONE_OFF_SHARE)

    # A hashtag adds to the share of the phrase that it spells, but words with spaces decide the rest.
    votes = text_weights[texts] * np.where(tokens.is_hashtag[runs.firsts], 1e-6, 1)
    votes /= np.bincount(phrase, votes)[phrase]
    usual_letters = _hash_letters(words.spellings.dictionary)[words.spellings.indices.to_numpy()]
    unusual_forms = runs.add_up(tokens.is_word & (letters != usual_letters[tokens.words]))
    forms, faults = judge_forms(tokens, runs, words)
    forms *= constants.UNUSUAL_FORM_FACTOR**unusual_forms
    is_negated = tokens.is_cue(Cue.NEGATION)[runs.firsts - 1]
    is_mostly_negated = np.bincount(phrase, votes * is_negated) > 0.5
    best = _choose_spellings(tokens, runs, phrase, votes * (is_negated == is_mostly_negated[phrase]))

    # Each word adds its weight x (the phrase's share / its own share) ** COHESION_POWER.
    shares = np.minimum(shares, runs.least_shares[best])
    values = words.weights * words.shares ** (constants.SHARE_POWER - constants.COHESION_POWER)
    # Whole numbers add up exactly, so that equal phrases tie wherever they stand.
    scores = runs.add_up((values * 1e6).astype(np.int64)[tokens.words] * tokens.is_word)[best] / 1e6
    scores *= shares**constants.COHESION_POWER * np.bincount(phrase, votes * forms)
    scores[is_one_off] *= constants.ONE_OFF_FACTOR
    is_common = tokens.is_word & tokens.is_lower_case & ~words.is_proper[tokens.words]
    has_common_word = runs.add_up(is_common)[best] > 0
    scores[has_common_word & (_count_contexts(tokens, runs, phrase) == 1)] *= constants.EXCERPT_FACTOR
    # A word that few posts have narrows a name to their view, as "legal" does in "Legal votes".
    breadth = np.sqrt(runs.least_shares[best] / constants.WIDE_SHARE).clip(max=1)
    scores *= np.where(has_common_word, breadth, 1)
    widths = runs.add_up(tokens.widths + 1)[best]
    scores[widths > constants.MAX_NAME_WIDTH] = 0
    return Phrases(
        groups=groups[best],
        scores=scores,
        shares=shares,
        word_bits=runs.word_bits[best],
        faults=add_by(phrase, votes * faults),
        places=add_by(phrase, votes * (runs.firsts - np.searchsorted(tokens.texts, texts))),
        widths=widths,
        firsts=runs.firsts[best] - is_negated[best],  # with the negation, as in "Not guilty"
        lasts=runs.lasts[best],
    )


def _count_contexts(tokens: Tokens, runs: Runs, phrase: Places) -> Places:
    """Count each phrase's different pairs of neighbours. A piece of a quoted sentence has one."""
    pairs = pair_keys(tokens.kinds[runs.firsts - 1], tokens.kinds[runs.lasts + 1])
    return np.bincount(list_distinct_pairs(phrase, np.unique(pairs, return_inverse=True)[1])[0])


def _choose_spellings(tokens: Tokens, runs: Runs, phrase: Places, votes: Floats) -> Places:
    """Return, for each phrase, a run that spells it in the most usual way."""
    marks = np.random.default_rng(0).integers(1 << 28, size=len(tokens.distinct))
    _, spelling = np.unique(phrase << 32 | runs.add_up(marks[tokens.kinds]), return_inverse=True)
    # Capitals that open a sentence, fill a headline or shout say little of how a phrase is spelled.
    is_in_prose = tokens.is_lower_case[runs.firsts - 1] | tokens.is_lower_case[runs.lasts + 1]
    doubts = 2 * (tokens.is_capitalised[runs.firsts] & ~is_in_prose) + runs.add_up(tokens.is_upper_case) ** 2
    return find_best(phrase, add_by(spelling, votes / (1 + doubts))[spelling] * (votes > 0))


def _hash_letters(words: pa.Array) -> NDArray[np.int64]:
    """Return a sum of a random number for each letter of each word, in which an "s" counts for nothing.

    "Election Day" then has the sum of #ElectionDay, and "delayed flight" that of "flights delayed".
    """
    marks = np.random.default_rng(1).integers(1 << 28, size=256)
    marks[list(b"s#-.'")] = 0
    encoded = drop_case_and_accents(words).cast(pa.binary())
    offsets = np.append(0, pc.binary_length(encoded).to_numpy().cumsum())
    letters = np.frombuffer(encoded.buffers()[2], np.uint8)[: offsets[-1]]
    return np.diff(np.append(0, marks[letters].cumsum())[offsets])
