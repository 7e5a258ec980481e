"""Lists of words held as numbers, so that work on a word is done once however often it is used."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Self, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.groups import number_keys, pair_keys
from hottopic.matrices.threads import share_rows

WORDS = pa.large_string()
ROWS_PER_BATCH = 5_000  # that are Python objects at a time

Days = NDArray[np.int32]  # numbered from 0
Result = TypeVar("Result")


@dataclass(frozen=True)
class Sequences:
    """Rows of words in the order in which they were written. One use of a word in a row is a token.

    The rows may be of several days. A word is then listed once for each day that has it, so whatever is
    counted by word is counted within a day.
    """

    offsets: NDArray[np.int32]  # row r is tokens[offsets[r] : offsets[r + 1]]
    tokens: NDArray[np.int32]  # places in `words`
    words: pa.Array
    days: Days  # of each word

    @classmethod
    def from_strings(cls, strings: pa.Array, days: Days | None = None) -> Self:
        """Number the distinct strings of each day, in a row each."""
        encoded = strings.dictionary_encode()
        offsets, words = np.arange(len(strings) + 1, dtype=np.int32), encoded.dictionary
        rows = cls(offsets, encoded.indices.to_numpy(), words, np.zeros(len(words), np.int32))
        return rows if days is None else rows.part_days(days)

    @classmethod
    def from_lists(cls, lists: pa.Array) -> Self:
        """Number the distinct strings of a column of lists. Empty strings are left out."""
        rows = replace(cls.from_strings(lists.flatten()), offsets=lists.offsets.to_numpy().astype(np.int32))
        empty = pc.index(rows.words, "").as_py()
        return rows if empty < 0 else rows.filter(rows.tokens != empty)

    @classmethod
    def from_rows(cls, rows: Iterable[list[str]]) -> Self:
        """Do the same for Python's lists."""
        rows = iter(rows)
        batches: list[Self] = []
        while (batch := list(islice(rows, ROWS_PER_BATCH))) or not batches:
            batches.append(cls.from_lists(pa.array(batch, pa.list_(WORDS))))
        return cls.stack(batches)

    @classmethod
    def stack(cls, batches: list[Self]) -> Self:
        """Put the rows of several batches one after another, with one list of words for all, as one day."""
        if len(batches) == 1:
            return batches[0]
        listed = cls.from_strings(pa.concat_arrays([batch.words for batch in batches]))
        renumbered = np.split(listed.tokens, np.cumsum([len(batch.words) for batch in batches])[:-1])
        tokens = [numbers.take(batch.tokens) for numbers, batch in zip(renumbered, batches, strict=True)]
        offsets = np.concatenate([[0], *(batch.lengths for batch in batches)]).cumsum().astype(np.int32)
        return replace(listed, offsets=offsets, tokens=np.concatenate(tokens))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> NDArray[np.int32]:
        return np.diff(self.offsets)

    def part_days(self, day_of_row: Days) -> Self:
        """List each word once for each day that has it."""
        return self.renumber(day_of_row) if day_of_row.any() else self

    def renumber(self, day_of_row: Days) -> Self:
        """List only the words that are used, once for each day that has them, in order of first use."""
        days = day_of_row.repeat(self.lengths)
        tokens = number_keys(pair_keys(days, self.tokens))
        uses = np.zeros(tokens.max(initial=-1) + 1, np.intp)
        uses[tokens] = np.arange(len(tokens))
        return type(self)(
            self.offsets, tokens.astype(np.int32), self.words.take(self.tokens[uses]), days[uses]
        )

    def slice(self, first: int, last: int) -> Self:
        """Keep a range of rows."""
        offsets = self.offsets[first : last + 1]
        return replace(self, offsets=offsets - offsets[0], tokens=self.tokens[offsets[0] : offsets[-1]])

    def share(self, work: Callable[[Self], Result]) -> list[Result]:
        """Return the results of work on consecutive slices, with a thread for each."""
        return share_rows(lambda first, last: work(self.slice(first, last)), self.offsets)

    def count_words(self) -> NDArray[np.intp]:
        """Return how often each word is used."""
        counts: NDArray[np.intp] = np.sum(
            self.share(lambda rows: np.bincount(rows.tokens, minlength=len(self.words))), axis=0
        )
        return counts

    def find_uses(self, is_wanted: NDArray[np.bool_]) -> NDArray[np.intp]:
        """Return the places of the tokens of some words."""
        return np.flatnonzero(is_wanted[self.tokens])

    def find_rows(self, places: NDArray[np.integer]) -> NDArray[np.intp]:
        """Return the row of the token at each place."""
        return np.searchsorted(self.offsets, places, "right") - 1

    def filter(self, is_kept: NDArray[np.bool_]) -> Self:
        """Keep some of the tokens."""
        dropped_before = np.searchsorted(np.flatnonzero(~is_kept), self.offsets).astype(np.int32)
        return replace(self, offsets=self.offsets - dropped_before, tokens=self.tokens[is_kept])

    def expand(self, parts: Self) -> Self:
        """Replace each word by its parts. `parts` has a row per word."""
        taken = pa.ListArray.from_arrays(parts.offsets, parts.tokens).take(self.tokens)
        return replace(parts, offsets=taken.offsets.to_numpy()[self.offsets], tokens=taken.values.to_numpy())

    def to_matrix(self) -> csr_array:
        """Return rows x words, with how often the row has the word."""
        ones = np.ones(len(self.tokens), np.int32)
        counts = csr_array((ones, self.tokens.copy(), self.offsets.copy()), (len(self), len(self.words)))
        counts.sum_duplicates()
        return counts

    def to_lists(self) -> pa.ListArray:
        return pa.ListArray.from_arrays(self.offsets, self.words.take(self.tokens))


def list_places(starts: NDArray[np.integer], lengths: NDArray[np.integer]) -> NDArray[np.intp]:
    """Return every place in some stretches of an array: starts 2, 7 and lengths 3, 1 give 2, 3, 4, 7."""
    places: NDArray[np.intp] = np.repeat(starts - lengths.cumsum() + lengths, lengths)
    return places + np.arange(len(places))


def map_by_day(change: Callable[[list[str]], list[Result]], words: list[str], days: Days) -> list[Result]:
    """Return a result for each word, from a function that takes all of one day's words as evidence."""
    if not days.any():
        return change(words)
    order = np.argsort(days, kind="stable")
    of_days = np.split(order, np.flatnonzero(np.diff(days[order])) + 1)
    results = [result for places in of_days for result in change([words[place] for place in places.tolist()])]
    return [results[place] for place in np.argsort(order).tolist()]
