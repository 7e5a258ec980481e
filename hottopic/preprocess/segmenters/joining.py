"""Mending the words that a dictionary lacks, from how the day's posts use their pieces."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hottopic.preprocess.sequences import Sequences

FEWEST_RUNS = 3  # different runs of letters that must have two pieces side by side


class Pair(NamedTuple):
    """Two pieces that stand side by side, each with the share of its uses in which they do."""

    left: str
    right: str
    left_share: float
    right_share: float


def join_pieces(
    rows: list[list[str]], is_one_word: Callable[[Pair], bool], stop_words: frozenset[str], longest: int
) -> list[list[str]]:
    """Join neighbouring pieces that belong together.

    Parameters
    ----------
    rows : the pieces of each different run of letters. They are changed in place, and returned.
    is_one_word : judges each pair that FEWEST_RUNS have.
    stop_words : are never joined.
    longest : pieces that would give a longer word are a phrase, and are left apart.
    """
    pieces = Sequences.from_lists(pa.array(rows, pa.list_(pa.string())))
    has_next = np.ones(len(pieces.tokens), bool)
    has_next[pieces.offsets[1:][pieces.lengths > 0] - 1] = False
    places = np.flatnonzero(has_next)
    keys = pieces.tokens[places].astype(np.int64) << 32 | pieces.tokens[places + 1]
    pairs, pair_of_place, together = np.unique(keys, return_inverse=True, return_counts=True)

    words, times = pieces.words.to_pylist(), pieces.count_words().tolist()
    is_content = np.array([word not in stop_words for word in words], bool)
    is_joined = (together >= FEWEST_RUNS) & is_content[pairs >> 32] & is_content[pairs & 0xFFFFFFFF]
    for pair in np.flatnonzero(is_joined).tolist():
        (left, right), count = divmod(int(pairs[pair]), 1 << 32), int(together[pair])
        is_joined[pair] = is_one_word(
            Pair(words[left], words[right], count / times[left], count / times[right])
        )

    # A chain of joined pairs is one word. The last chains go first, so that the others keep their places.
    joints = places[is_joined[pair_of_place]]
    firsts = joints[np.diff(joints, prepend=-2) > 1]
    lasts = joints[np.diff(joints, append=len(has_next) + 2) > 1] + 1
    row_of_chain = pieces.find_rows(firsts)
    chains = np.column_stack([row_of_chain, firsts, lasts + 1])
    chains[:, 1:] -= pieces.offsets[row_of_chain, None]
    for row, start, end in chains[::-1].tolist():
        if len(word := "".join(rows[row][start:end])) <= longest:
            rows[row][start:end] = [word]
    return rows
