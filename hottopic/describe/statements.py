"""How well a sentence speaks for its topic, judged by how widely the topic's posts share its words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.describe import constants
from hottopic.describe.sampling import Sample
from hottopic.describe.tokens import BREAK, STOP, Tokens
from hottopic.describe.words import GroupWords
from hottopic.matrices.arrays import Flags, Floats, Places
from hottopic.matrices.groups import add_by, list_distinct_pairs, list_rows, number_within
from hottopic.preprocess.cues import Cue


@dataclass(frozen=True)
class Statements:
    """Tokens divided into sentences. Each public result has an entry per sentence."""

    tokens: Tokens
    is_first: Flags  # for each token, whether it opens a sentence
    words: GroupWords

    @cached_property
    def gist(self) -> Floats:
        """Up to 1, for a sentence that has its topic's heaviest words."""
        words = self.words
        values = words.weights**constants.GIST_POWER
        plain = np.flatnonzero(~words.is_hashtag)  # the words in a hashtag are counted on their own
        groups, count = words.groups[plain], self.tokens.groups[-1] + 1
        leading = np.bincount(groups, values[plain] * (number_within(groups) < constants.GIST_WORDS), count)
        # All the words of a much copied post are heavy, so a few of them are not its gist.
        heavy = np.bincount(groups, values[plain] * (words.weights[plain] > 0.5), count)
        wholes = np.maximum(leading, constants.HEAVY_WORDS_SHARE * heavy).clip(min=1e-9)
        gist: Floats = self._has_word @ values / wholes[self.tokens.groups[self.is_first]]
        return gist.clip(max=1)

    @cached_property
    def typicality(self) -> Floats:
        """1 for a sentence of widely shared words, and less for each word that few other posts have.

        Such words carry one author's opinion, or one case among many. Names and numbers do so most.
        """
        tokens, shares = self.tokens, self.words.shares[self.tokens.words]
        shortfalls = tokens.is_word * (1 - np.sqrt(shares / constants.WIDE_SHARE)).clip(min=0) ** 2
        is_specific = tokens.is_number | tokens.is_capitalised & ~self.is_first
        costs = shortfalls * np.where(is_specific, constants.SPECIFIC_COST, constants.WORD_COST)
        costs[tokens.matches(r"^[A-Z]+\d+$") & ~tokens.is_word] = constants.SPECIFIC_COST  # as in #OH11
        is_day_of_month = np.roll(tokens.is_capitalised & ~self.is_first, 1)
        costs[tokens.matches(r"^\d$") & ~tokens.is_word & ~is_day_of_month] = constants.DIGIT_COST
        return np.exp(-self._add_up(costs))

    @cached_property
    def neutrality(self) -> Floats:
        """1 for a sentence that does not speak of its author, urge its reader, shout or pass judgement."""
        tokens = self.tokens
        # "Congratulations" suits a topic of congratulations, and takes a side in any other.
        is_shared = tokens.is_word & (self.words.shares[tokens.words] >= constants.MAJORITY)
        is_shouted = tokens.is_upper_case & tokens.is_word & ~self.words.is_proper[tokens.words]
        if is_shouted.any():  # a class of Unicode letters is slow to compile
            is_shouted &= tokens.matches(r"^\p{Lu}{3,}$")
        personal = self._add_up((tokens.is_cue(Cue.PERSONAL) | is_shouted) * np.where(is_shared, 0.5, 1))
        return np.exp(-constants.PERSONAL_COST * personal.clip(max=2))

    @cached_property
    def fillers(self) -> Floats:
        """How many words tell nothing of the topic, as the word that the posts were searched for."""
        return self._add_up(self.tokens.is_word & self.words.is_filler[self.tokens.words])

    @cached_property
    def repeats(self) -> Floats:
        """How many words come a second time, as a tag does that repeats a word of its sentence."""
        return self._add_up(self._is_counted) - np.diff(self._has_word.indptr)

    @cached_property
    def is_general(self) -> Flags:
        """False for an anecdote: a sentence that shares a word or two with its topic, and says more."""
        is_shared = (self.words.shares >= constants.WIDE_SHARE / 2) & ~self.words.is_filler
        shared: Floats = self._has_word @ is_shared
        says_nothing_else = self.typicality > 0.95
        return shared + says_nothing_else >= constants.MIN_SHARED_WORDS

    @cached_property
    def can_stand_alone(self) -> Flags:
        """Whether a sentence has enough words, is no row of tags, is not rude, and goes on from no other."""
        is_continuation = self.tokens.is_cue(Cue.CONTINUATION)[self.is_first]
        is_rude = self._add_up(self.tokens.is_cue(Cue.RUDE)) > 0
        # A score or a date is several numbers, so each beyond the first counts as half a word.
        words = self._lengths - (self._add_up(self.tokens.is_number) - 1).clip(min=0) / 2
        return (words >= constants.MIN_TITLE_WORDS) & ~(self._is_tags | is_continuation | is_rude)

    def find_contradictions(self, text_weights: Floats) -> Flags:
        """Tell which sentences affirm a heavy word that most posts negate, or negate one that few do.

        `text_weights` gives the share of its topic's posts that each text stands for.
        """
        tokens = self.tokens
        is_heavy = tokens.is_word & (self.words.weights[tokens.words] >= constants.MIN_NAME_WEIGHT)
        words, weights = tokens.words[is_heavy], text_weights[tokens.texts[is_heavy]]
        is_negated = np.roll(tokens.is_cue(Cue.NEGATION), 1)[is_heavy]
        negated = add_by(words, weights * is_negated)[words] / add_by(words, weights)[words]
        # "No power" and "cut the power" agree, so a negation needs less support than its absence.
        is_contrary = np.where(
            is_negated, negated < constants.MIN_NEGATED_SHARE, negated > constants.MAJORITY
        )
        return add_by(self._of_token[is_heavy], is_contrary, len(self.gist)) > 0

    def measure_agreement(self, sentences: Places, sample: Sample) -> Floats:
        """Return, for each of these sentences, the share of its topic that has several of its heavy words.

        That is the lesser of two shares: of the other wordings, and of all posts, copies included.
        """
        weighted = self._has_word[sentences]
        weighted.data = np.sqrt(self.words.weights[weighted.indices])
        shared = self.words.in_posts @ weighted.T.tocsr()
        # No word weighs more than 1, so one alone is never enough. The margin allows for rounding.
        agrees = shared.data > 1.001
        posts, agreed = list_rows(shared)[agrees], shared.indices[agrees]
        topics = self.tokens.groups[self.is_first][sentences]
        of_wordings = sample.leave_one_out(add_by(agreed, sample.weights[posts], len(sentences)), topics)
        return np.minimum(of_wordings, add_by(agreed, sample.post_shares[posts], len(sentences)))

    @cached_property
    def _lengths(self) -> Floats:
        is_ticker = self.tokens.matches(r"^\$[A-Za-z]")
        return self._add_up(~self.tokens.is_any_of(BREAK, STOP) & ~is_ticker)

    @cached_property
    def _is_tags(self) -> Flags:
        """Whether a sentence is mostly the stream's usual words, or ends in three of them."""
        tokens = self.tokens
        has_function_word = self._add_up(tokens.is_lower_case & ~tokens.is_word) > 0
        is_tags = self.fillers > self._lengths / np.where(has_function_word, 3, 5)
        is_common = tokens.is_word & self.words.is_common[tokens.words]
        is_tags |= ~has_function_word & (self._add_up(is_common) > self._lengths / 2)
        is_last = np.roll(tokens.is_any_of(STOP), -1)
        ends_three = is_last & is_common & np.roll(is_common, 1) & np.roll(is_common, 2)
        return is_tags | (self._add_up(ends_three) > 0)

    @cached_property
    def _of_token(self) -> Places:
        return self.is_first.cumsum() - 1

    @cached_property
    def _is_counted(self) -> Flags:
        return self.tokens.is_word & ~self.tokens.is_cue(Cue.VAGUE)

    @cached_property
    def _has_word(self) -> csr_array:
        """Sentences x words."""
        is_counted = self._is_counted
        sentences, words = list_distinct_pairs(self._of_token[is_counted], self.tokens.words[is_counted])
        count = self._of_token[-1] + 1
        offsets = np.searchsorted(sentences, np.arange(count + 1))
        return csr_array((np.ones(len(words)), words, offsets), (count, len(self.words.groups)))

    def _add_up(self, values: NDArray) -> Floats:
        """Return each sentence's sum of a value that is given for each token."""
        return add_by(self._of_token, values)
