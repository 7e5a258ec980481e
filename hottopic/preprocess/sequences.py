"""Lists of words held as numbers, so that work on a word is done once however often it is used."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array


@dataclass(frozen=True)
class Sequences:
    """Rows of words in the order in which they were written. One use of a word in a row is a token."""

    offsets: NDArray[np.int32]  # row r is tokens[offsets[r] : offsets[r + 1]]
    tokens: NDArray[np.int32]  # places in `words`
    words: pa.Array

    @classmethod
    def from_lists(cls, lists: pa.Array) -> Self:
        """Number the distinct strings of a column of lists. Empty strings are left out."""
        encoded = lists.flatten().dictionary_encode()
        rows = cls(lists.offsets.to_numpy().astype(np.int32), encoded.indices.to_numpy(), encoded.dictionary)
        empty = pc.index(rows.words, "").as_py()
        return rows if empty < 0 else rows.filter(rows.tokens != empty)

    @classmethod
    def stack(cls, batches: list["Sequences"]) -> Self:
        """Put the rows of several batches one after another, with one list of words for all."""
        encoded = pa.concat_arrays([batch.words for batch in batches]).dictionary_encode()
        renumbered = np.split(
            encoded.indices.to_numpy(), np.cumsum([len(batch.words) for batch in batches])[:-1]
        )
        tokens = [numbers[batch.tokens] for numbers, batch in zip(renumbered, batches, strict=True)]
        offsets = np.concatenate([[0], *(batch.lengths for batch in batches)]).cumsum().astype(np.int32)
        return cls(offsets, np.concatenate(tokens), encoded.dictionary)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> NDArray[np.int32]:
        return np.diff(self.offsets)

    def count_words(self) -> NDArray[np.intp]:
        """Return how often each word is used."""
        return np.bincount(self.tokens, minlength=len(self.words))

    def find_rows(self, places: NDArray[np.integer]) -> NDArray[np.intp]:
        """Return the row of the token at each place."""
        return np.searchsorted(self.offsets, places, "right") - 1

    def filter(self, is_kept: NDArray[np.bool_]) -> Self:
        """Keep some of the tokens."""
        dropped_before = np.searchsorted(np.flatnonzero(~is_kept), self.offsets).astype(np.int32)
        return type(self)(self.offsets - dropped_before, self.tokens[is_kept], self.words)

    def expand(self, parts: "Sequences") -> Self:
        """Replace each word by its parts. `parts` has a row per word."""
        taken = pa.ListArray.from_arrays(parts.offsets, parts.tokens).take(self.tokens)
        return type(self)(taken.offsets.to_numpy()[self.offsets], taken.values.to_numpy(), parts.words)

    def to_matrix(self) -> csr_array:
        """Return rows x words, with an entry of 1 for each token. A word used twice has two entries."""
        ones = np.ones(len(self.tokens), np.int32)
        return csr_array((ones, self.tokens.copy(), self.offsets.copy()), (len(self), len(self.words)))

    def to_lists(self) -> pa.ListArray:
        return pa.ListArray.from_arrays(self.offsets, self.words.take(self.tokens))


def list_places(starts: NDArray[np.integer], lengths: NDArray[np.integer]) -> NDArray[np.intp]:
    """Return every place in some stretches of an array: starts 2, 7 and lengths 3, 1 give 2, 3, 4, 7."""
    places: NDArray[np.intp] = np.repeat(starts - lengths.cumsum() + lengths, lengths)
    return places + np.arange(len(places))
