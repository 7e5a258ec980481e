"""How widely each word is shared in a group, and how well it tells the group from its surroundings."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.describe.constants import (
    FILLER_RATE,
    RARE_RATE,
    SEARCH_WORD_RATE,
    STEM_LETTERS,
    TRACE_WEIGHT,
)
from hottopic.describe.groups import Groups
from hottopic.describe.sampling import Sample, find_shown
from hottopic.matrices.arrays import Flags, Floats, Places
from hottopic.matrices.groups import add_by, choose_best, list_rows, number_within, pair_keys
from hottopic.window import Window

_ENDING = r"(?:ing|e?[ds]|e|[аеиоуыьэюя]+[вмх]?)$"


@dataclass(frozen=True)
class GroupWords:
    """The words of each group's sample, by group and heaviest first. Each array has an entry per word."""

    groups: Places
    spellings: pa.DictionaryArray
    shares: Floats  # of the group's posts that have the word
    weights: Floats  # 1 for the word that tells most about its group
    is_common: Flags  # in the rest of the day
    is_filler: Flags  # common in the whole day, and not much commoner in its group
    in_posts: csr_array  # posts of the sample x words; 1 where the post has the word

    def ask(self, question: Callable[[pa.Array], pa.Array]) -> NDArray:
        """Return the answer for each word's spelling, asking once about each distinct one."""
        answers: NDArray = question(self.spellings.dictionary).to_numpy(zero_copy_only=False)
        return answers[self.spellings.indices.to_numpy()]

    @cached_property
    def is_hashtag(self) -> Flags:
        return self.ask(lambda spellings: pc.starts_with(spellings, "#"))

    @cached_property
    def is_proper(self) -> Flags:
        """Whether the word is usually written with a capital."""
        return self.ask(lambda spellings: pc.not_equal(spellings, pc.utf8_lower(spellings)))

    @cached_property
    def stems(self) -> pa.DictionaryArray:
        return _cut_to_stems(self.spellings.dictionary).dictionary_encode().take(self.spellings.indices)

    @cached_property
    def by_stem(self) -> tuple[NDArray[np.int64], Places]:
        """Each pair of a group and a stem as one number, in order, and the heaviest word of that pair."""
        return np.unique(pair_keys(self.groups, self.stems.indices.to_numpy()), return_index=True)

    def look_up_stems(self, written: pa.Array, bare: pa.Array) -> NDArray[np.int32]:
        """Return the number of each written word's stem or, failing that, of its bare form's stem, or -1."""
        places = pc.index_in(_cut_to_stems(pa.concat_arrays([written, bare])), self.stems.dictionary)
        numbers: NDArray[np.int32] = pc.coalesce(
            places[: len(written)], places[len(written) :], pa.scalar(-1, pa.int32())
        ).to_numpy()
        return numbers

    def find(self, groups: Places, stems: NDArray[np.int32]) -> Places:
        """Return the place of the word that has each stem in its group, or -1, as for a function word."""
        keys, heaviest = self.by_stem
        wanted = pair_keys(groups, stems)  # -1 for a stem of -1, which matches no key
        places = np.searchsorted(keys, wanted)
        return np.where(np.append(keys, 0)[places] == wanted, np.append(heaviest, -1)[places], -1)


def drop_case_and_accents(words: pa.Array) -> pa.Array:
    """Return the words in lower case and without accents, which people often leave out."""
    return pc.replace_substring_regex(pc.utf8_normalize(pc.utf8_lower(words), "NFD"), "[\u0300-\u036f]", "")


def _cut_to_stems(words: pa.Array) -> pa.Array:
    """Return rough stems, by which a word in a text is matched with a term without knowing its language."""
    lower = pc.utf8_rtrim(drop_case_and_accents(words), "#")
    stems = pc.replace_substring_regex(lower, _ENDING, "")
    stems = pc.if_else(pc.less(pc.utf8_length(stems), STEM_LETTERS[0]), lower, stems)
    return pc.if_else(pc.utf8_is_alpha(lower), pc.utf8_slice_codeunits(stems, 0, STEM_LETTERS[1]), lower)


def weigh_words(window: Window, sample: Sample, described: Groups) -> GroupWords:
    """Weigh each word by how much more of its group than of the background has it, times its rarity (IDF).

    The background of a topic is the rest of the day, and that of a side is its topic.
    """
    counts = window.terms.counts[sample.posts]
    is_shown = find_shown(window)[counts.indices]
    rows, terms = list_rows(counts)[is_shown], counts.indices[is_shown]
    keys, word_of_count = np.unique(pair_keys(sample.groups[rows], terms), return_inverse=True)
    groups, terms = keys >> 32, keys & 0xFFFFFFFF
    shares = sample.leave_one_out(add_by(word_of_count, sample.weights[rows]), groups)

    topics = described.topics[groups]
    rates = window.rates[terms] * (1 - described.sizes[topics] / len(window.posts))
    backgrounds, is_side = rates.copy(), groups != topics
    wanted = pair_keys(topics[is_side], terms[is_side])
    places = np.searchsorted(keys, wanted)
    backgrounds[is_side] = np.maximum(rates[is_side], shares[places] * (keys[places] == wanted))
    excess = np.maximum((shares - backgrounds) * (rates <= SEARCH_WORD_RATE), TRACE_WEIGHT * shares)
    weights = excess * np.log((1 + RARE_RATE) / (rates + RARE_RATE))

    order = choose_best(groups, weights, len(groups))
    weights = weights[order] / weights[order[np.arange(len(order)) - number_within(groups)]]
    place_of_word = np.empty_like(order)
    place_of_word[order] = np.arange(len(order))
    in_posts = csr_array(
        (
            np.ones(len(rows)),
            place_of_word[word_of_count],
            np.searchsorted(rows, np.arange(len(sample.posts) + 1)),
        ),
        (len(sample.posts), len(order)),
    )
    is_common = window.rates[terms] - shares * described.sizes[groups] / len(window.posts) > FILLER_RATE
    is_filler = (rates > FILLER_RATE) & (shares < 2 * rates)
    used = pa.array(terms[order]).dictionary_encode()
    spellings = pa.DictionaryArray.from_arrays(used.indices, window.terms.spellings.take(used.dictionary))
    return GroupWords(groups, spellings, shares[order], weights, is_common[order], is_filler[order], in_posts)
